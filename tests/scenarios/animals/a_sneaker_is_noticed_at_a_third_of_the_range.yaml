# A sneaking player is noticed at 3.3 cells by a wolf, 2.7 by a bear and 4 by a deer.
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
  - {name: p1, at: [4, 1], invulnerable: true}
  - {name: p3, at: [5, 3], invulnerable: true}
  - {name: p5, at: [3, 5], invulnerable: true}
  - {name: p7, at: [4, 7], invulnerable: true}
  - {name: p9, at: [5, 9], invulnerable: true}
  - {name: p11, at: [6, 11], invulnerable: true}
script:
  - {who: p1, do: sneak, to: [4, 1]}
  - {who: p3, do: sneak, to: [5, 3]}
  - {who: p5, do: sneak, to: [3, 5]}
  - {who: p7, do: sneak, to: [4, 7]}
  - {who: p9, do: sneak, to: [5, 9]}
  - {who: p11, do: sneak, to: [6, 11]}
expect:
  - {who: [wolf_near, bear_near], enters: chase, between: [0, 0.5]}
  - {who: deer_near, enters: flee, between: [0, 0.5]}
  - {who: [wolf_far, bear_far, deer_far], always: true, state: patrol}
