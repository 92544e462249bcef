# A wolf detects at 10 cells, a bear at 8 and a deer at 12, even with its back turned, and no
# farther.
seeds: 5
seconds: 3
map: |
  ################
  #..............#
  ################
  #..............#
  ################
  #..............#
  ################
  #..............#
  ################
  #..............#
  ################
  #..............#
  ################
creatures:
  - {name: wolf_near, kind: wolf, at: [1, 1], facing: west, with: {speed.walk: 0}}
  - {name: wolf_far, kind: wolf, at: [1, 3], facing: west, with: {speed.walk: 0}}
  - {name: bear_near, kind: bear, at: [1, 5], facing: west, with: {speed.walk: 0}}
  - {name: bear_far, kind: bear, at: [1, 7], facing: west, with: {speed.walk: 0}}
  - {name: deer_near, kind: deer, at: [1, 9], facing: west, with: {speed.walk: 0}}
  - {name: deer_far, kind: deer, at: [1, 11], facing: west, with: {speed.walk: 0}}
players:
  - {name: p1, at: [11, 1], invulnerable: true}
  - {name: p3, at: [12, 3], invulnerable: true}
  - {name: p5, at: [9, 5], invulnerable: true}
  - {name: p7, at: [10, 7], invulnerable: true}
  - {name: p9, at: [13, 9], invulnerable: true}
  - {name: p11, at: [14, 11], invulnerable: true}
expect:
  - {who: [wolf_near, bear_near], enters: chase, between: [0, 0.5]}
  - {who: deer_near, enters: flee, between: [0, 0.5]}
  - {who: [wolf_far, bear_far, deer_far], always: true, state: patrol}
