# Its first two decisions, each on its own.
seconds: 2.1
seeds: 400
map: |
  ##############
  #............#
  #............#
  #............#
  #............#
  #............#
  ##############
creatures: [{name: s, kind: soldier, at: [12, 3], facing: west, with: {cover.search_cells: 0}}]
players: [{name: p, at: [2, 3], invulnerable: true}]
expect:
  - {who: s, enters: combat.fire, between: [1, 1.45]}
  - {who: s, event: shot, between: [1, 1.45], at_least: 80%, at_most: 90%}
  - {who: s, event: shot, between: [1.5, 1.95], at_least: 80%, at_most: 90%}
