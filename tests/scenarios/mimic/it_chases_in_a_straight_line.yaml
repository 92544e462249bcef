# The line to the player is none of the eight directions of the grid.
seconds: 5
map: |
  ########################
  #.m....................#
  #......................#
  #......................#
  #......................#
  #......................#
  #......................#
  #......................#
  ########################
creatures: [{name: m, kind: mimic, at: [2, 1]}]
players: [{name: p, at: [22, 7]}]
script:
  - {t: 1, who: p, do: teleport, to: [13, 5]}
  - {t: 1.5, who: m, do: damage, amount: 1, by: p}
expect:
  - {who: m, always: [2.2, 3.5], state: chase, mood: hostile, target: p, speed: [4.85, 5.15]}
  - {who: m, t: 3, x: [7, 7.4], y: [3.1, 3.6]}
