# Two players take the last item in the same tick. One gets it, and the other is told that it is
# gone.
seconds: 2
map: |
  #######
  #.....#
  #######
creatures:
  - {name: d, kind: deer, at: [3, 1], with: {loot: {}}, items: {hide: 1}}
players:
  - {name: p, at: [2, 1]}
  - {name: q, at: [4, 1]}
script:
  - {t: 0, who: d, do: damage, amount: 100}
  - {t: 1, who: [p, q], do: harvest, target: d}
expect:
  - {who: player, has: {hide: 1}, how_many: 1}
  - {who: player, event: act, outcome: done, how_many: 1}
  - {who: player, event: act, outcome: gone, how_many: 1}
  - {corpses: 0, total: {hide: 1}}
