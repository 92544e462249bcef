# Five wolves come from the west. Each bites from a cell of its own, and some go round.
seeds: 3
seconds: 8
map: |
  ####################
  #..................#
  #..................#
  #..................#
  #..................#
  #..................#
  #..................#
  #..................#
  #..................#
  #..................#
  #..................#
  #..................#
  ####################
creatures:
  - {name: w1, kind: wolf, group: pack, at: [5, 6]}
  - {name: w2, kind: wolf, group: pack, at: [6, 7]}
  - {name: w3, kind: wolf, group: pack, at: [5, 8]}
  - {name: w4, kind: wolf, group: pack, at: [4, 7]}
  - {name: w5, kind: wolf, group: pack, at: [6, 5]}
players:
  - {name: p, at: [12, 6], invulnerable: true}
expect:
  - {who: wolf, always: [5, 8], near: p, within: 1.5, from: wolf, distance: {at_least: 1}}
  - {who: wolf, x: {over: 12}, how_many: {at_least: 2}}
  - {who: p, event: hit, times: {at_least: 20}}
