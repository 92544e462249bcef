# Each comes to the player, though another has taken their cell or lies beside it.
seconds: 4
seeds: 3
map: |
  #########
  #.......#
  #.......#
  #.......#
  #.......#
  #.......#
  #.......#
  #.......#
  #########
creatures:
  - {kind: haunt, at: [1, 4]}
  - {kind: haunt, at: [7, 4], facing: west}
  - {kind: haunt, at: [4, 1], facing: south}
players:
  - {name: p, at: [4, 4]}
expect:
  - {who: haunt, enters: unconscious, between: [1.6, 1.9]}
  - {who: p, health: 25}
