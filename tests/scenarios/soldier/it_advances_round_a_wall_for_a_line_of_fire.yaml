# Its mate has spotted the player. It is in range from the start, but wastes no shot on the wall.
seconds: 12
seeds: 5
map: |
  ####################
  #........#.........#
  #........#.........#
  #........#.........#
  #........#.........#
  #........#.........#
  #........#.........#
  #........#.........#
  #........#.........#
  #........#.........#
  #........#.........#
  #........#.........#
  #..................#
  #..................#
  ####################
creatures:
  - {name: scout, kind: soldier, group: a, at: [2, 8], facing: north, with: {cover.search_cells: 0}}
  - {name: s, kind: soldier, group: a, at: [11, 2], with: {cover.search_cells: 0}}
players: [{name: p, at: [2, 2], invulnerable: true}]
expect:
  - {who: s, event: shot, between: [0, 4], times: 0}
  - {who: s, event: shot, x: {under: 6}, between: [4, 10]}
  - {who: s, always: true, from: p, distance: {over: 4}}
