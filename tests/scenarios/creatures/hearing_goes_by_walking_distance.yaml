# The sound is two cells away through the wall, and 16 by the way round.
seeds: 3
seconds: 3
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
  ##########
  #........#
  ########.#
  #........#
  ##########
creatures:
  - {name: l, kind: listener, at: [1, 1]}
script:
  - {t: 1, do: sound, to: [1, 3], carries: 15}
  - {t: 2, do: sound, to: [1, 3], carries: 16}
expect:
  - {who: l, enters: alert, between: [1, 1.9], times: 0}
  - {who: l, enters: alert, between: [2, 2.9], times: 1}
