# It sees the player over water, and neither wades nor leaps it.
seconds: 7
map: |
  ########################
  #.m.~..................#
  #...~..................#
  #...~..................#
  #...~..................#
  #...~..................#
  #...~..................#
  #......................#
  ########################
creatures: [{name: m, kind: mimic, at: [2, 1]}]
players: [{name: p, at: [22, 7]}]
script:
  - {t: 1, who: p, do: teleport, to: [5, 1]}
expect:
  - {who: m, between: [2, 4], near: [4, 7]}
  - {who: m, never: leap, between: [0, 3.5]}
  - {who: p, event: hit, by: m, between: [4, 5]}
