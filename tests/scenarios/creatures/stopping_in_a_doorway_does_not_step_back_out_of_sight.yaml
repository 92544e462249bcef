# The player comes into view just short of the door. Going back a step would lose them again.
seconds: 5
map: |
  ################
  #...#..........#
  #.../..........#
  #...#..........#
  #...#..........#
  #...#..........#
  #...#..........#
  ################
creatures:
  - {name: s, kind: stalker, at: [1, 2], route: [[13, 2], [1, 2]]}
players:
  - {name: p, at: [13, 6]}
expect:
  - {who: s, enters: notice, times: 1}
  - {who: s, enters: chase, from: notice}
  - {who: s, enters: hunt, times: 0}
