# A lap is 24 cells, and so 12 s.
seconds: 25
map: |
  ###########
  #.........#
  #.........#
  #.........#
  #.........#
  #.........#
  ###########
creatures:
  - {name: s, kind: stalker, at: [1, 1], route: [[1, 1], [9, 1], [9, 5], [1, 5]]}
expect:
  - {who: s, always: true, state: patrol, mood: calm, target: none, health: 600}
  - {who: s, t: 4, near: [9, 1], within: 0.25}
  - {who: s, t: 6, near: [9, 5], within: 0.25}
  - {who: s, t: 10, near: [1, 5], within: 0.25}
  - {who: s, t: 16, near: [9, 1], within: 0.25}
  - {who: s, t: 24, near: [1, 1], within: 0.25}
  - {who: s, event: cue, name: moan, times: 3}
