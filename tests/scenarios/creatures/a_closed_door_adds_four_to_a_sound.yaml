# The sounds are 6 cells away: behind a closed door to the east, and an open one to the south.
seeds: 3
seconds: 4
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
  #########
  #...+...#
  #.#######
  #.#######
  #/#######
  #.#######
  #.#######
  #.#######
  #########
creatures:
  - {name: l, kind: listener, at: [1, 1]}
script:
  - {t: 1, do: sound, to: [7, 1], carries: 9}
  - {t: 2, do: sound, to: [7, 1], carries: 10}
  - {t: 3, do: sound, to: [1, 7], carries: 6}
expect:
  - {who: l, enters: alert, between: [1, 1.9], times: 0}
  - {who: l, enters: alert, between: [2, 2.9], times: 1}
  - {who: l, enters: alert, between: [3, 3.9], times: 1}
