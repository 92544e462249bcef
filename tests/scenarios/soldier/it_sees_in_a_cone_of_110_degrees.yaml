# The player stands 56 degrees off its line, and then 53.
seconds: 6
map: |
  ############
  #..........#
  #..........#
  #..........#
  #..........#
  #..........#
  #..........#
  #..........#
  #..........#
  #..........#
  #..........#
  #..........#
  #..........#
  ############
creatures: [{name: s, kind: soldier, at: [1, 1]}]
players: [{name: p, at: [7, 10]}]
script:
  - {t: 4, who: p, do: teleport, to: [7, 9]}
expect:
  - {who: s, enters: combat, from: patrol, between: [4.9, 5.15]}
  - {who: s, never: combat, between: [0, 4.85]}
