# With cover at hand it hides first four times in ten. After that, coming out of cover always means
# firing.
seconds: 6
seeds: 200
map: |
  ##################
  #...........=....#
  #................#
  #................#
  #................#
  #................#
  ##################
creatures: [{name: s, kind: soldier, at: [12, 3], facing: west}]
players: [{name: p, at: [2, 3], invulnerable: true}]
expect:
  - {who: s, enters: combat.idle, from: patrol, between: [0.9, 1.05]}
  - {who: s, t: 1.55, state: [combat.cover, combat.fire]}
  - {who: s, t: 1.55, state: combat.cover, at_least: 31%, at_most: 49%}
  - {who: s, enters: combat.cover, from: combat.idle, between: [1.6, 6], times: 0}
