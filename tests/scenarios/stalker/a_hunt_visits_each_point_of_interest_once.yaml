# The sound is at 6, 1. One point is 3 cells from it and one is just 10. Of the others, one is 11
# away and one is walled in.
seconds: 38
map: |
  ####################
  #...............??.#
  #..................#
  #..................#
  #.....?............#
  #.......###........#
  #.......#?#........#
  ####################
creatures:
  - {name: s, kind: stalker, at: [2, 1]}
script:
  - {t: 1, do: sound, to: [6, 1], carries: 10}
expect:
  - {who: s, always: [3.1, 9.45], near: [6, 1], within: 0}
  - {who: s, always: [11.15, 17.45], near: [6, 4], within: 0}
  - {who: s, always: [23.3, 29.5], near: [16, 1], within: 0}
  - {who: s, always: [1.1, 29.5], state: hunt, mood: suspicious}
  - {who: s, enters: patrol, between: [29.5, 29.9]}
  - {who: s, always: true, x: {under: 16.6}, y: {under: 4.6}}
  - {who: s, between: [11.2, 17.4], facing: north}
  - {who: s, between: [11.2, 17.4], facing: east}
  - {who: s, between: [11.2, 17.4], facing: south}
  - {who: s, between: [11.2, 17.4], facing: west}
  - {who: s, t: 38, near: [2, 1], within: 0}
