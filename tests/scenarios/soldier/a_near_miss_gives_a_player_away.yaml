# One shot, behind all their backs. It passes one soldier at 1 cell and another at 2, and a wall
# stops it short of a third.
seconds: 3
map: |
  ##################
  #................#
  #................#
  #................#
  #..........#.....#
  #................#
  #................#
  #................#
  ##################
creatures:
  - {name: grazed, kind: soldier, at: [6, 3], facing: north}
  - {name: clear, kind: soldier, at: [6, 6], facing: south}
  - {name: sheltered, kind: soldier, at: [14, 4]}
players: [{name: p, at: [1, 4]}]
script:
  - {t: 1, who: p, do: shoot, to: [16, 4]}
expect:
  - {who: grazed, enters: combat, from: patrol, between: [1, 1.5]}
  - {who: [clear, sheltered], never: combat}
  - {who: soldier, health: 100}
