# Nor does the first haunt, lying there, keep the second off.
seconds: 5
map: |
  #############
  #........#..#
  #........#..#
  #......../..#
  #........#..#
  #........#..#
  #############
creatures:
  - {kind: haunt, at: [4, 3]}
  - {kind: haunt, at: [1, 3]}
players:
  - {name: p, at: [9, 3]}
expect:
  - {who: haunt, enters: unconscious, from: chase}
  - {who: p, health: 50}
