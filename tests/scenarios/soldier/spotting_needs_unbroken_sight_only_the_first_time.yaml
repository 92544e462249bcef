# Two showings of 1.5 s at full range come to nothing. Once spotted, and long lost, the player is
# recognised at once.
seconds: 27
map: |
  ######################
  #.~..................#
  ######################
  #....................#
  ######################
creatures: [{name: s, kind: soldier, at: [1, 1], with: {search.places: 0}}]
players: [{name: p, at: [19, 1]}]
script:
  - {t: 1.5, every: 2, until: 3.5, who: p, do: teleport, to: [19, 3]}
  - {t: 2, every: 2, until: 4, who: p, do: teleport, to: [19, 1]}
  - {t: 7, who: p, do: teleport, to: [19, 3]}
  - {t: 26, who: p, do: teleport, to: [19, 1]}
expect:
  - {who: s, never: combat, between: [0, 5.95]}
  - {who: s, enters: combat, from: patrol, between: [6, 6.15]}
  - {who: s, t: 25.9, state: patrol}
  - {who: s, enters: combat, from: patrol, between: [26, 26.15]}
