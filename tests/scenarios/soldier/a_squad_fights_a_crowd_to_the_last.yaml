# Twelve players stand about, and three soldiers work through them all.
seconds: 100
seeds: 3
map: |
  ########################
  #......................#
  #......................#
  #................=.....#
  #......................#
  #......................#
  #......................#
  #................=.....#
  #......................#
  #......................#
  #................=.....#
  #......................#
  #......................#
  ########################
creatures:
  - {kind: soldier, group: s, at: [20, 4], facing: west, with: {gun.damage: 100}}
  - {kind: soldier, group: s, at: [20, 6], facing: west, with: {gun.damage: 100}}
  - {kind: soldier, group: s, at: [20, 8], facing: west, with: {gun.damage: 100}}
players:
  - {at: [8, 3]}
  - {at: [10, 3]}
  - {at: [12, 3]}
  - {at: [8, 5]}
  - {at: [10, 5]}
  - {at: [12, 5]}
  - {at: [8, 7]}
  - {at: [10, 7]}
  - {at: [12, 7]}
  - {at: [8, 9]}
  - {at: [10, 9]}
  - {at: [12, 9]}
expect:
  - {who: player, event: corpse, by: soldier, in_all: 12}
  - {who: soldier, state: [investigate, patrol], target: none}
