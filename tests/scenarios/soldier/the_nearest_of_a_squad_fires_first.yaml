# Both would take cover at their first choice, but the nearer one knows that nobody is firing yet.
seconds: 1.6
seeds: 10
map: |
  ####################
  #..................#
  #...........=......#
  #..................#
  #..................#
  #..................#
  #..............=...#
  #..................#
  ####################
creatures:
  - {name: far, kind: soldier, group: a, at: [14, 4], facing: west, with: {cover.first_chance: 1}}
  - {name: close, kind: soldier, group: a, at: [9, 4], facing: west, with: {cover.first_chance: 1}}
players: [{name: p, at: [1, 4], invulnerable: true}]
expect:
  - {who: close, enters: combat.fire, from: combat.idle}
  - {who: close, enters: combat.cover, from: combat.idle, times: 0}
  - {who: far, enters: combat.cover, from: combat.idle}
