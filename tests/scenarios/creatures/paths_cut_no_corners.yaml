# Round a corner takes two straight steps, and there is no way through a diagonal join.
seeds: 3
seconds: 5
brains:
  rounder:
    states:
      patrol:
        do: {follow_route: usual, pause: 1}
kinds:
  rounder: {brain: rounder, faction: wolves, hunts: [players]}
map: |
  #######
  #..####
  ##.####
  #######
  #..####
  ###..##
  #######
creatures:
  - {name: corner, kind: rounder, at: [1, 1], route: [[2, 2]]}
  - {name: join, kind: rounder, at: [1, 4], route: [[4, 5]]}
expect:
  - {who: corner, near: [2, 2], within: 0, travelled: [1.99, 2.01]}
  - {who: join, always: true, x: {under: 3}}
