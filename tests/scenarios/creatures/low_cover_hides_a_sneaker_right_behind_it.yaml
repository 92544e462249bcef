# Low cover hides only someone who is both low and next to it, and creatures cannot cross it.
seeds: 3
seconds: 3
brains:
  watcher:
    initial: idle
    states:
      idle:
        transitions: [{when: {sees: enemy}, to: alert}]
      alert:
        transitions: [{when: {not: {sees: enemy}}, to: idle}]
kinds:
  watcher: {brain: watcher, faction: wolves, hunts: [players]}
map: |
  #########
  #...=...#
  #########
  #...=...#
  #########
  #...=...#
  #########
  #...=...#
  #########
creatures:
  - {name: low, kind: watcher, at: [1, 1]}
  - {name: upright, kind: watcher, at: [1, 3]}
  - {name: low_but_back, kind: watcher, at: [1, 5]}
  - {name: w, kind: wolf, at: [1, 7]}
players:
  - {name: a, at: [5, 1]}
  - {name: b, at: [5, 3]}
  - {name: c, at: [7, 5]}
  - {name: d, at: [7, 7]}
script:
  - {who: a, do: sneak, to: [5, 1]}
  - {who: c, do: sneak, to: [7, 5]}
expect:
  - {who: low, never: alert}
  - {who: [upright, low_but_back], state: alert}
  - {who: w, always: true, x: {under: 4}}
