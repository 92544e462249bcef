# This listener hears up to 10 cells. A sound must also carry to it. Both limits are included.
seeds: 3
seconds: 5
brains:
  listener:
    initial: idle
    states:
      idle:
        transitions: [{when: {event: sound}, to: alert}]
      alert:
        transitions: [{when: {after: 0.3}, to: idle}]
kinds:
  listener: {brain: listener, faction: wolves, hunts: [players], hearing.cells: 10}
map: |
  ################
  #..............#
  ################
creatures:
  - {name: l, kind: listener, at: [1, 1]}
script:
  - {t: 1, do: sound, to: [7, 1], carries: 6}
  - {t: 2, do: sound, to: [8, 1], carries: 6}
  - {t: 3, do: sound, to: [11, 1], carries: 30}
  - {t: 4, do: sound, to: [12, 1], carries: 30}
expect:
  - {who: l, enters: alert, between: [1, 1.9], times: 1}
  - {who: l, enters: alert, between: [2, 2.9], times: 0}
  - {who: l, enters: alert, between: [3, 3.9], times: 1}
  - {who: l, enters: alert, between: [4, 4.9], times: 0}
