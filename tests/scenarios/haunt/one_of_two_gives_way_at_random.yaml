seconds: 9
seeds: 40
map: |
  ###############
  #.............#
  #.............#
  #.............#
  ###############
creatures:
  - {name: a, kind: haunt, at: [1, 2], route: [[1, 2], [13, 2]]}
  - {name: b, kind: haunt, at: [13, 2], facing: west, route: [[13, 2], [1, 2]]}
expect:
  - {who: haunt, always: true, state: patrol}
  - {who: a, always: [0, 6], from: b, distance: {at_least: 0.8}}
  - {who: haunt, t: 6, x: [1.6, 13.4], how_many: 1}
  - {who: a, always: [0, 6], y: 2.5, at_least: 30%, at_most: 70%}
  - {who: b, always: [0, 6], y: 2.5, at_least: 30%, at_most: 70%}
  - {who: a, between: [6, 8], near: [13, 2]}
  - {who: b, between: [6, 8], near: [1, 2]}
