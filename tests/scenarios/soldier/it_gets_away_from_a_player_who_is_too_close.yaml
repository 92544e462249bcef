# It passes over a cover that is near the player, and does not run past them to another.
seconds: 7
seeds: 5
map: |
  ##############################
  #............................#
  #............=...............#
  #............................#
  #....=.................=.....#
  #............................#
  #............................#
  #............................#
  ##############################
creatures:
  - name: s
    kind: soldier
    at: [13, 4]
    facing: west
    with: {cover.seconds: 60, fire.burst_least: 50, fire.burst_most: 50, cover.first_chance: 0}
players: [{name: p, at: [8, 4], invulnerable: true}]
script:
  - {t: 2, who: p, do: teleport, to: [11, 4]}
expect:
  - {who: s, never: combat.cover, between: [0, 1.95]}
  - {who: s, enters: combat.cover, why: [too_close], between: [2, 2.5]}
  - {who: s, always: true, x: {over: 13}}
  - {who: s, near: [23, 4], within: 1, x: {over: 23}}
