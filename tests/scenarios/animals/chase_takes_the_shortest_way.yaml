# The wolf sees the player over the water, and runs round its nearer end.
seeds: 5
seconds: 5
map: |
  #############
  #...........#
  #...........#
  #.....~.....#
  #.....~.....#
  #.....~.....#
  #.....~.....#
  #.....~.....#
  #.....~.....#
  #.....~.....#
  #.....~.....#
  #.....~.....#
  #.....~.....#
  #...........#
  #...........#
  #############
creatures:
  - {name: w, kind: wolf, at: [3, 5], with: {speed.walk: 0}}
players:
  - {name: p, at: [9, 5], invulnerable: true}
expect:
  - {who: w, between: [0, 2.6], near: p, within: 1.6, travelled: {under: 10}}
  - {who: w, always: true, y: {under: 7}}
  - {who: p, event: hit, by: w}
