# Walls and closed doors stop shots, also where two walls only touch at a corner. Water and open
# doors do not.
seconds: 2
map: |
  ############
  #....#.....#
  #....+.....#
  #..../.....#
  #....~.....#
  #..........#
  #..........#
  #...#......#
  #..#.......#
  #..........#
  #..........#
  ############
creatures:
  - {name: past_wall, kind: bear, at: [9, 1]}
  - {name: past_door, kind: bear, at: [9, 2]}
  - {name: past_doorway, kind: bear, at: [9, 3]}
  - {name: past_water, kind: bear, at: [9, 4]}
  - {name: past_join, kind: bear, at: [5, 9]}
players:
  - {name: a, at: [1, 1]}
  - {name: b, at: [1, 2]}
  - {name: c, at: [1, 3]}
  - {name: d, at: [1, 4]}
  - {name: e, at: [2, 6], facing: south_east}
script:
  - {t: 0, who: bear, do: freeze}
  - {t: 1, who: player, do: shoot}
expect:
  - {who: [past_wall, past_door, past_join], health: 200}
  - {who: [past_doorway, past_water], health: 175}
  - {who: [a, b], event: shot, x: [4.9, 5]}
  - {who: e, event: shot, x: [3.9, 4], y: [7.9, 8]}
