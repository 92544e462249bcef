# A guard is posted on the only spot, and later moves off.
seconds: 7
map: |
  ##############
  #.....m......#
  ##############
creatures:
  - {name: guard, kind: soldier, at: [6, 1], route: [[6, 1], [12, 1]]}
  - {name: m, kind: mimic, at: [1, 1]}
expect:
  - {who: m, always: [0, 2], state: seek_spot, travelled: 0}
  - {who: m, state: disguised, near: [6, 1], within: 0}
