# Three share a route, and each keeps to a lane of its own.
seconds: 40
seeds: 3
map: |
  ###################
  #.................#
  #.................#
  #.................#
  #.................#
  #.................#
  #.................#
  #.................#
  #.................#
  #.................#
  #.................#
  #.................#
  #.................#
  #.................#
  #.................#
  #.................#
  ###################
creatures:
  - {name: a, kind: soldier, group: s, at: [2, 3], route: [[2, 3], [16, 3], [16, 13], [2, 13]]}
  - {name: b, kind: soldier, group: s, at: [3, 3], route: [[2, 3], [16, 3], [16, 13], [2, 13]]}
  - {name: c, kind: soldier, group: s, at: [4, 3], route: [[2, 3], [16, 3], [16, 13], [2, 13]]}
expect:
  - {who: a, always: [5, 40], from: [b, c], distance: {over: 0.8}}
  - {who: b, always: [5, 40], from: c, distance: {over: 0.8}}
  - {who: soldier, between: [9, 15], near: [16, 3], within: 1.5}
