# The two are placed alike in rooms that are alike. unit/harness/pattern compares their tracks.
seconds: 120
world: {paranoia: true}
map: |
  #############
  #...........#
  #...........#
  #...........#
  #...........#
  #...........#
  #...........#
  #...........#
  #############
  #...........#
  #...........#
  #...........#
  #...........#
  #...........#
  #...........#
  #...........#
  #############
creatures:
  - {name: a, kind: haunt, at: [6, 4]}
  - {name: b, kind: haunt, at: [6, 12]}
  - {name: c, kind: haunt, at: [1, 1]}
  - {name: d, kind: haunt, at: [2, 1]}
script:
  - {t: 1, who: [c, d], do: damage, amount: 60}
expect:
  - {who: [a, b], always: [1.2, 120], state: paranoid, still_for: {under: 0.2}}
