# The nearest body is in the open, and the next has no medkit.
seconds: 14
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
script:
  - {t: 0.5, who: [open, spent, stocked], do: damage, amount: 100, by: p}
  - {t: 2, who: s, do: damage, amount: 60}
expect:
  - {who: s, enters: search_medkit, from: combat, between: [2, 2.05]}
  - {who: s, between: [4.5, 6], near: [17, 11], has: {medkit: 1}}
  - {who: s, enters: search_medkit, times: 1}
  - {who: stocked, corpse_has: {medkit: 0}}
  - {who: open, corpse_has: {medkit: 1}}
  - {who: s, health: 90, has: {medkit: 0}}
