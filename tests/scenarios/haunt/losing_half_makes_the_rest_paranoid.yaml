seconds: 8
seeds: 3
world: {paranoia: true}
map: |
  ###############
  #.............#
  #.............#
  #.............#
  #.............#
  #.............#
  #.............#
  #.............#
  #.............#
  #.............#
  ###############
creatures:
  - {name: a, kind: haunt, at: [2, 2]}
  - {name: b, kind: wisp, at: [12, 2]}
  - {name: c, kind: haunt, at: [2, 8], route: [[2, 8], [8, 8]]}
  - {name: d, kind: haunt, at: [12, 8]}
script:
  - {t: 1, who: a, do: damage, amount: 60}
  - {t: 3, who: b, do: damage, amount: 60}
expect:
  - {who: [c, d], never: paranoid, between: [0, 2.95]}
  - {who: c, enters: paranoid, from: patrol, between: [3, 3.1]}
  - {who: d, enters: paranoid, from: idle, between: [3, 3.1]}
  - {who: d, t: 8, state: paranoid, travelled: {over: 9}}
