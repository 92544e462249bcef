# Only the far side of each block is out of sight. Crouched there, a soldier is shielded from shots.
seconds: 9
seeds: 5
map: |
  ######################
  #..................=.#
  #....................#
  #....................#
  #....................#
  #..........=.........#
  #....................#
  #....................#
  #..............=.....#
  #....................#
  ######################
creatures:
  - {name: a, kind: soldier, at: [10, 5], facing: west, with: {cover.first_chance: 1, cover.seconds: 60}}
  - {name: b, kind: soldier, at: [11, 4], facing: west, with: {cover.first_chance: 1, cover.seconds: 60}}
players: [{name: p, at: [1, 5]}]
script:
  - {t: 5, every: 1, until: 7, who: p, do: shoot, target: a}
expect:
  - {who: a, always: [4.5, 7.5], state: combat.cover, near: [12, 5], within: 0, health: 100}
  - {who: b, always: [4.5, 7.5], state: combat.cover, near: [16, 8], within: 0}
  - {who: p, event: shot, times: 3}
