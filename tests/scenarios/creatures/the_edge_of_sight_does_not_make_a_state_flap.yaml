# A player steps in and out of the range of 8 cells, and then goes right away.
seeds: 3
seconds: 12
brains:
  watcher:
    initial: idle
    states:
      idle:
        transitions: [{when: {sees: enemy}, to: alert}]
      alert:
        transitions: [{when: {not: {sees: enemy}}, to: idle}]
kinds:
  watcher: {brain: watcher, faction: wolves, hunts: [players], sight.cells: 8}
map: |
  ################
  #..............#
  ################
creatures:
  - {name: w, kind: watcher, at: [1, 1]}
players:
  - {name: p, at: [10, 1]}
script:
  - {t: 0, every: 2, until: 8, who: p, do: walk, to: [9, 1]}
  - {t: 1, every: 2, until: 9, who: p, do: walk, to: [10, 1]}
  - {t: 10, who: p, do: walk, to: [14, 1]}
expect:
  - {who: w, enters: alert, times: 1}
  - {who: w, always: [1, 10], state: alert}
  - {who: w, state: idle}
