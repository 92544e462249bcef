seconds: 8
seeds: 6
map: |
  ###############
  #.............#
  ###############
creatures:
  - {name: a, kind: haunt, at: [1, 1], route: [[1, 1], [13, 1]]}
  - {name: b, kind: haunt, at: [13, 1], facing: west, route: [[13, 1], [1, 1]]}
expect:
  - {who: haunt, t: 3.2, speed: 0, how_many: 1}
  - {who: a, between: [6, 8], near: [13, 1]}
  - {who: b, between: [6, 8], near: [1, 1]}
