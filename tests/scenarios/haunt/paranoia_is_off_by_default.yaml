seconds: 5
map: |
  ###############
  #.............#
  #.............#
  #.............#
  ###############
creatures:
  - {name: a, kind: haunt, at: [13, 1]}
  - {name: h, kind: haunt, at: [2, 2]}
players:
  - {name: p, at: [1, 1]}
script:
  - {t: 1, who: a, do: damage, amount: 60}
  - {t: 3, who: p, do: teleport, to: [10, 2]}
expect:
  - {who: h, never: paranoid}
  - {who: h, enters: noise, from: idle, between: [3.6, 3.7]}
