seconds: 8
map: |
  ###########
  #.........#
  #.........#
  #.........#
  ###########
creatures:
  - {name: s, kind: stalker, at: [2, 2], facing: south}
script:
  - {t: 2, who: s, do: teleport, to: [8, 2]}
expect:
  - {who: s, always: true, state: patrol}
  - {who: s, always: [0, 1.95], near: [2, 2], within: 0, facing: south}
  - {who: s, always: [5.2, 8], near: [2, 2], within: 0, facing: south}
