# It faces the player, is 0.6 s in the air, and comes down beside them and not on them.
seconds: 3.1
seeds: 5
map: |
  ########################
  #......................#
  #......................#
  #......................#
  #.m....................#
  #......................#
  #......................#
  #......................#
  ########################
creatures: [{name: m, kind: mimic, at: [2, 4]}]
players: [{name: p, at: [22, 4]}]
script:
  - {t: 1, who: p, do: teleport, to: [5, 4]}
expect:
  - {who: m, enters: leap, from: chase, between: [1.7, 1.8]}
  - {who: m, event: cue, name: leap, between: [1.7, 1.8]}
  - {who: m, always: [1.85, 2.25], state: leap, faces: p, speed: {over: 1}}
  - {who: m, enters: recover, from: leap, between: [2.3, 2.4]}
  - {who: p, event: hit, by: m, amount: 15, between: [2.3, 2.4]}
  - {who: p, event: hit, times: 1}
  - {who: m, always: true, from: p, distance: {over: 0.7}}
