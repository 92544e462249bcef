# Each player moves away from a listener. Walking is heard at 4 cells and sprinting at 10.
seeds: 3
seconds: 2
brains:
  listener:
    initial: idle
    states:
      idle:
        transitions: [{when: {event: sound}, to: alert}]
      alert:
        transitions: [{when: {after: 0.3}, to: idle}]
kinds:
  listener: {brain: listener, faction: wolves, hunts: [players], hearing.cells: 30}
map: |
  ########################
  #......................#
  ########################
  #......................#
  ########################
  #......................#
  ########################
  #......................#
  ########################
  #......................#
  ########################
creatures:
  - {name: sneak_1, kind: listener, at: [1, 1]}
  - {name: walk_3, kind: listener, at: [1, 3]}
  - {name: walk_5, kind: listener, at: [1, 5]}
  - {name: sprint_9, kind: listener, at: [1, 7]}
  - {name: sprint_11, kind: listener, at: [1, 9]}
players:
  - {name: p1, at: [2, 1]}
  - {name: p2, at: [4, 3]}
  - {name: p3, at: [6, 5]}
  - {name: p4, at: [10, 7]}
  - {name: p5, at: [12, 9]}
script:
  - {t: 1, who: p1, do: sneak, to: [22, 1]}
  - {t: 1, who: p2, do: walk, to: [22, 3]}
  - {t: 1, who: p3, do: walk, to: [22, 5]}
  - {t: 1, who: p4, do: sprint, to: [22, 7]}
  - {t: 1, who: p5, do: sprint, to: [22, 9]}
expect:
  - {who: [walk_3, sprint_9], enters: alert}
  - {who: [sneak_1, walk_5, sprint_11], never: alert}
