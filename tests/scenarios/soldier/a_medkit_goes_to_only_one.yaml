# A player harvests it while the soldier is on its way.
seconds: 9
seeds: 5
map: |
  ##########################
  #........................#
  #........................#
  #........................#
  #........................#
  #........................#
  #.............#..........#
  #.............#..........#
  #.............#..........#
  #.............#..........#
  #.............#..........#
  #.............#..........#
  ##########################
creatures:
  - {name: s, kind: soldier, group: a, at: [12, 2], facing: west, items: {medkit: -1}}
  - {name: open, kind: soldier, group: a, at: [10, 4]}
  - {name: spent, kind: soldier, group: a, at: [15, 7], items: {medkit: -1}}
  - {name: stocked, kind: soldier, group: a, at: [17, 11]}
players:
  - {name: p, at: [3, 4], invulnerable: true}
  - {name: thief, at: [1, 11], invulnerable: true}
script:
  - {t: 0.5, who: [open, spent, stocked], do: damage, amount: 100, by: p}
  - {t: 2, who: s, do: damage, amount: 60}
  - {t: 3, who: thief, do: teleport, to: [16, 11]}
  - {t: 3.1, who: thief, do: harvest, item: medkit}
  - {t: 3.2, who: thief, do: teleport, to: [1, 11]}
expect:
  - {who: s, t: 3, state: search_medkit}
  - {who: s, enters: combat, from: search_medkit, between: [3.1, 3.7]}
  - {who: thief, has: {medkit: 1}}
  - {who: s, always: [2, 9], health: 40, has: {medkit: 0}}
