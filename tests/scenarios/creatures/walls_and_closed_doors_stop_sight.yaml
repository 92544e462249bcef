# Walls and closed doors stop sight, also at a diagonal join. Water, open doors and low cover do
# not.
seeds: 3
seconds: 4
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
  ########
  #...#..#
  ########
  #...+..#
  ########
  #.../..#
  ########
  #...~..#
  ########
  #...=..#
  ########
  #..#####
  #..#####
  ###..###
  ###..###
  ########
creatures:
  - {name: wall, kind: watcher, at: [1, 1]}
  - {name: closed, kind: watcher, at: [1, 3]}
  - {name: doorway, kind: watcher, at: [1, 5]}
  - {name: water, kind: watcher, at: [1, 7]}
  - {name: cover, kind: watcher, at: [1, 9]}
  - {name: join, kind: watcher, at: [1, 11]}
players:
  - {name: p1, at: [5, 1]}
  - {name: p2, at: [5, 3]}
  - {name: p3, at: [5, 5]}
  - {name: p4, at: [5, 7]}
  - {name: p5, at: [5, 9]}
  - {name: p6, at: [4, 14]}
script:
  - {t: 2, who: p2, do: use}
  - {t: 2, who: p3, do: use}
expect:
  - {who: [wall, join], never: alert}
  - {who: [water, cover], always: [0.5, 4], state: alert}
  - {who: closed, never: alert, between: [0, 1.95]}
  - {who: closed, state: alert}
  - {who: doorway, t: 1.9, state: alert}
  - {who: doorway, state: idle}
