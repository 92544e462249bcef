seconds: 10
map: |
  #############
  #...........#
  ####+###+####
  #...........#
  #############
creatures:
  - {name: s, kind: stalker, at: [1, 1], route: [[1, 1], [11, 1]]}
expect:
  - {event: door, times: 0}
  - {who: s, t: 5, near: [11, 1], within: 0.2}
  - {who: s, t: 10, near: [1, 1], within: 0.2}
