# Shut in with a player, the wolves fight and then flee, and regain nothing until the player goes.
seeds: 5
seconds: 26
map: |
  #########
  #.......#
  #.......#
  #.......#
  #.......#
  #.......#
  #.......#
  #.......#
  #########
creatures:
  - {name: w1, kind: wolf, group: pack, at: [3, 3]}
  - {name: w2, kind: wolf, group: pack, at: [4, 4]}
  - {name: w3, kind: wolf, group: pack, at: [3, 5]}
  - {name: w4, kind: wolf, group: pack, at: [2, 4]}
players:
  - {name: p, at: [5, 4], invulnerable: true}
script:
  - {t: 1, who: w1, do: damage, amount: 40}
  - {t: 8, who: w2, do: damage, amount: 40}
  - {t: 18, who: p, do: leave}
expect:
  - {who: wolf, always: [1.5, 7.9], morale: 62.5}
  - {who: wolf, always: [8.5, 17.9], state: flee, morale: 25}
  - {who: wolf, state: patrol, morale: {over: 33}}
