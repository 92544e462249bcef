seconds: 8
map: |
  ###########
  #.........#
  #.........#
  #.........#
  ###########
creatures:
  - {name: h, kind: haunt, at: [2, 2], facing: north}
script:
  - {t: 2, who: h, do: teleport, to: [8, 2]}
expect:
  - {who: h, always: true, state: idle, mood: calm}
  - {who: h, always: [0, 1.95], near: [2, 2], within: 0, facing: north}
  - {who: h, always: [2.2, 4.9], heading: west, speed: [1.9, 2.1]}
  - {who: h, always: [5.2, 8], near: [2, 2], within: 0, facing: north}
