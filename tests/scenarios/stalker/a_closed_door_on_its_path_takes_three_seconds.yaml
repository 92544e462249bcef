seconds: 13
map: |
  #############
  #.....#.....#
  #.....+.....#
  #.....#.....#
  #############
creatures:
  - {name: s, kind: stalker, at: [1, 2], route: [[1, 2], [11, 2]]}
expect:
  - {who: s, always: [2.05, 4.95], near: [5, 2], within: 0, facing: east}
  - {who: s, event: door, did: bang, between: [2, 2.1]}
  - {who: s, event: door, did: bang, between: [3, 3.1]}
  - {who: s, event: door, did: bang, between: [4, 4.1]}
  - {who: s, event: door, did: bang, times: 3}
  - {who: s, event: cue, name: door_bang, times: 3}
  - {who: s, event: door, did: open, between: [5, 5.1]}
  - {who: s, t: 8, near: [11, 2], within: 0.3}
  - {who: s, t: 13, near: [1, 2], within: 0.3}
  - {who: s, always: true, state: patrol}
