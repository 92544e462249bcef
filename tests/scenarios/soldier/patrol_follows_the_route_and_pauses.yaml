# It walks 8 cells in 5 s, and stands 2 s at each waypoint.
seconds: 22
map: |
  ###########
  #.........#
  #.........#
  #.........#
  #.........#
  #.........#
  #.........#
  #.........#
  #.........#
  #.........#
  ###########
creatures: [{name: s, kind: soldier, at: [1, 1], route: [[1, 1], [9, 1], [9, 9]]}]
expect:
  - {who: s, always: true, state: patrol, mood: calm, health: 100}
  - {who: s, always: [2.2, 6.9], speed: [1.55, 1.65], heading: east}
  - {who: s, always: [7.1, 8.9], near: [9, 1], within: 0}
  - {who: s, always: [14.1, 15.9], near: [9, 9], within: 0}
  - {who: s, t: 20, heading: north_west}
