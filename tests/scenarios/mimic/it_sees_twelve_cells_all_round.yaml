# Neither has a spot. Each has its back to a player, one at 12 cells and one at 13.
seconds: 4
map: |
  ################
  #..............#
  ################
  #..............#
  ################
creatures:
  - {name: sees, kind: mimic, at: [13, 1]}
  - {name: misses, kind: mimic, at: [14, 3]}
players: [{at: [1, 1]}, {at: [1, 3]}]
expect:
  - {who: sees, enters: chase, between: [0, 1.7]}
  - {who: misses, never: chase}
