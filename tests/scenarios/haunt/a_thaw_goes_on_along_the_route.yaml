# Frozen once on its route, and again after the death of the other has made it paranoid.
seconds: 12
world: {paranoia: true}
map: |
  ###########
  #.........#
  #.........#
  #.........#
  #.........#
  #.........#
  ###########
creatures:
  - {name: h, kind: haunt, at: [1, 1], route: [[1, 1], [9, 1], [9, 5]]}
  - {name: a, kind: haunt, at: [1, 5]}
script:
  - {t: 2.2, who: h, do: freeze}
  - {t: 5.2, who: h, do: thaw}
  - {t: 8, who: a, do: damage, amount: 60}
  - {t: 9, who: h, do: freeze}
  - {t: 11, who: h, do: thaw}
expect:
  - {who: h, always: [2.2, 5.15], state: patrol, speed: 0}
  - {who: h, t: 7, near: [9, 1], within: 0.15}
  - {who: h, always: [9, 10.95], state: paranoid, speed: 0}
  - {who: h, always: [11.05, 12], state: paranoid, still_for: {under: 0.2}}
