# Four walk up and down one corridor, past one another and past one who stands in it.
seeds: 3
seconds: 30
brains:
  rounder:
    states:
      patrol:
        do: {follow_route: usual, pause: 1}
kinds:
  rounder: {brain: rounder, faction: wolves, hunts: [players]}
map: |
  ################
  #..............#
  ################
creatures:
  - {name: a, kind: rounder, at: [1, 1], route: [[1, 1], [14, 1]]}
  - {name: b, kind: rounder, at: [14, 1], route: [[14, 1], [1, 1]]}
  - {name: c, kind: rounder, at: [2, 1], route: [[2, 1], [13, 1]]}
  - {name: d, kind: rounder, at: [13, 1], route: [[13, 1], [2, 1]]}
  - {name: stander, kind: rounder, at: [7, 1]}
expect:
  - {who: [a, b, c, d], travelled: {over: 40}}
  - {who: [a, b, c, d], always: true, still_for: {under: 2}}
