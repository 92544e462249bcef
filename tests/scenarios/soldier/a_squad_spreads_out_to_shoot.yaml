# They start in a huddle, with no cover to go to.
seconds: 12
seeds: 10
map: |
  ########################
  #......................#
  #......................#
  #......................#
  #......................#
  #......................#
  #......................#
  #......................#
  #......................#
  #......................#
  ########################
creatures:
  - {name: a, kind: soldier, group: s, at: [12, 5], facing: west}
  - {name: b, kind: soldier, group: s, at: [13, 5], facing: west}
  - {name: c, kind: soldier, group: s, at: [12, 6], facing: west}
players: [{name: p, at: [2, 5], invulnerable: true}]
expect:
  - {who: a, from: [b, c], distance: {over: 1.9}}
  - {who: b, from: c, distance: {over: 1.9}}
  - {who: soldier, event: shot, between: [7, 12]}
