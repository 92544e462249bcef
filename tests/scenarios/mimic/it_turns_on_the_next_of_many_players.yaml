# It springs at the nearest of ten, and works through them all.
seconds: 60
seeds: 3
map: |
  ########################
  #......................#
  #......................#
  #.m....................#
  #......................#
  #......................#
  ########################
creatures: [{name: m, kind: mimic, at: [2, 3], with: {attack.damage: 100}}]
players:
  - {name: p1, at: [15, 1]}
  - {name: p2, at: [15, 2]}
  - {name: p3, at: [15, 3]}
  - {name: p4, at: [15, 4]}
  - {name: p5, at: [15, 5]}
  - {name: p6, at: [17, 1]}
  - {name: p7, at: [17, 2]}
  - {name: p8, at: [17, 3]}
  - {name: p9, at: [17, 4]}
  - {name: p10, at: [17, 5]}
script:
  - {t: 1, who: p8, do: teleport, to: [4, 3]}
  - {t: 1, who: p1, do: teleport, to: [5, 3]}
  - {t: 1, who: p2, do: teleport, to: [10, 1]}
expect:
  - {who: m, t: 1.3, target: p8}
  - {who: player, event: corpse, by: m, in_all: 10}
