seconds: 40
seeds: 10
map: |
  ###################
  #.................#
  #.................#
  #.................#
  #....#########....#
  #....#########....#
  #....#########....#
  #.................#
  #.................#
  #.................#
  ###################
creatures:
  - {kind: haunt, at: [1, 2], route: &round [[2, 2], [16, 2], [16, 8], [2, 8]]}
  - {kind: haunt, at: [2, 1], route: *round}
  - {kind: haunt, at: [2, 3], route: *round}
  - {kind: haunt, at: [3, 2], route: *round}
expect:
  - {who: haunt, always: true, state: patrol}
  - {who: haunt, t: 40, from: haunt, distance: {over: 0.6}, travelled: {over: 50}}
