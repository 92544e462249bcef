# It runs from the nearer player to cover, which brings the farther one into view. It keeps to its
# target and to its cover.
seconds: 6
seeds: 10
map: |
  ################################
  #..............................#
  #...............=..............#
  #..............................#
  ################################
creatures:
  - {name: s, kind: soldier, at: [12, 1], facing: west, with: {cover.first_chance: 1, cover.seconds: 60}}
players:
  - {name: p, at: [7, 2], invulnerable: true}
  - {name: q, at: [29, 2], invulnerable: true}
script:
  - {t: 0.7, who: s, do: damage, amount: 1, by: q}
expect:
  - {who: s, always: [0.9, 6], state: combat.cover, target: p}
  - {who: s, enters: combat.cover, times: 1}
  - {who: s, near: [17, 2], within: 0}
