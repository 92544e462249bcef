# A wolf bites for 8 much more often than a bear swipes for 30.
seeds: 5
seconds: 10
map: |
  #########
  #...#...#
  #...#...#
  #...#...#
  #########
creatures:
  - {name: w, kind: wolf, at: [1, 2]}
  - {name: b, kind: bear, at: [6, 2]}
players:
  - {name: p, at: [2, 2], invulnerable: true}
  - {name: q, at: [7, 2], invulnerable: true}
expect:
  - {who: p, event: hit, by: w, amount: 8, times: {at_least: 7}}
  - {who: q, event: hit, by: b, amount: 30, times: [2, 5]}
  - {who: player, health: 100}
