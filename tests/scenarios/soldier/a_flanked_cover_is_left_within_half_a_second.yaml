# The player gets a view of its cover, so it moves to another.
seconds: 11
seeds: 5
map: |
  ######################
  #....................#
  #....................#
  #....................#
  #....................#
  #....................#
  #....................#
  #..........=.........#
  #....................#
  #....................#
  #....................#
  #....................#
  #...............=....#
  #....................#
  ######################
creatures: [{name: s, kind: soldier, at: [12, 7], facing: west, with: {cover.first_chance: 1, cover.seconds: 60}}]
players: [{name: p, at: [2, 7], invulnerable: true}]
script:
  - {t: 3, who: p, do: teleport, to: [7, 1]}
expect:
  - {who: s, always: [1.6, 2.95], state: combat.cover, near: [12, 7], within: 0}
  - {who: s, enters: combat.cover, why: [cover_is_blown], between: [3, 3.55]}
  - {who: s, t: 7.9, state: combat.cover, speed: 0, from: [12, 7], distance: {at_least: 1}}
