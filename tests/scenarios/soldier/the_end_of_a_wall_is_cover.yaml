# It steps behind the wall after each burst, and out again to shoot.
seconds: 20
seeds: 10
map: |
  ####################
  #...........#......#
  #...........#......#
  #...........#......#
  #...........#......#
  #..................#
  #..................#
  #..................#
  #..................#
  ####################
creatures: [{name: s, kind: soldier, at: [13, 6], facing: west}]
players: [{name: p, at: [3, 4], invulnerable: true}]
expect:
  - {who: s, between: [1, 8], state: combat.cover, near: [13, 4], within: 0}
  - {who: s, event: shot, x: {under: 8}, between: [12, 20]}
  - {who: s, always: [1.2, 20], state: combat}
