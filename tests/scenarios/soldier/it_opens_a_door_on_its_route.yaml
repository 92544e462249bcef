# It does not bang on it first.
seconds: 9
map: |
  ############
  #.....+....#
  ############
creatures: [{name: s, kind: soldier, at: [1, 1], route: [[1, 1], [10, 1]]}]
expect:
  - {who: s, event: door, did: open, between: [4.4, 4.7]}
  - {who: s, event: door, did: bang, times: 0}
  - {who: s, near: [10, 1]}
