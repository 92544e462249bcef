# At exactly half it does not. With no cover it never does. It has only the one medkit.
seconds: 16
seeds: 5
map: |
  ######################
  #....................#
  #.................=..#
  #....................#
  #....................#
  ######################
  #....................#
  #....................#
  #....................#
  #....................#
  ######################
creatures:
  - name: s
    kind: soldier
    at: [12, 2]
    facing: west
    health: 50
    with: {fire.burst_least: 50, fire.burst_most: 50, cover.first_chance: 0, cover.empty_chance: 0}
  - {name: exposed, kind: soldier, at: [12, 8], facing: west, health: 20}
players:
  - {name: p, at: [4, 2], invulnerable: true}
  - {at: [4, 8], invulnerable: true}
script:
  - {t: 3, who: s, do: damage, amount: 1}
  - {t: 10, who: s, do: damage, amount: 70}
expect:
  - {who: s, never: combat.cover, between: [0, 2.95]}
  - {who: s, enters: combat.cover, why: [needs_to_heal], between: [3, 3.05]}
  - {who: s, where: {x: {under: 19.5}}, always: [3, 6.5], health: 49, has: {medkit: 1}}
  - {who: s, between: [6, 6.6], state: combat.cover, near: [19, 2], health: 99, has: {medkit: 0}}
  - {who: s, always: [10, 16], health: 29}
  - {who: exposed, always: true, health: 20, has: {medkit: 1}}
