seconds: 25
seeds: 3
map: |
  ###########
  #.........#
  #.........#
  #.........#
  #.........#
  #.........#
  ###########
creatures:
  - {name: h, kind: haunt, at: [1, 1], route: [[1, 1], [9, 1], [9, 5], [1, 5]]}
expect:
  - {who: h, always: true, state: patrol, mood: calm}
  - {who: h, t: 4, near: [9, 1], within: 0.25}
  - {who: h, t: 6, near: [9, 5], within: 0.25}
  - {who: h, t: 10, near: [1, 5], within: 0.25}
  - {who: h, t: 24, near: [1, 1], within: 0.25}
  - {who: h, event: cue, name: moan, times: [2, 4]}
