# What a corpse holds is decided as it is made: within the table, and by its chances.
seeds: 150
seconds: 5
loot:
  rich: {raw_meat: [2, 4], hide: {count: 1, chance: 25%}}
map: |
  #####
  #...#
  #####
creatures:
  - {name: d, kind: deer, at: [1, 1], with: {loot: rich}}
players:
  - {name: p, at: [2, 1]}
script:
  - {t: 0, who: d, do: damage, amount: 100}
  - {t: 1, every: 0.5, who: p, do: harvest}
expect:
  - {who: d, t: 0, corpse_has: {raw_meat: [2, 4], hide: [0, 1]}}
  - {who: d, t: 0, corpse_has: {raw_meat: 4}, at_least: 20%, at_most: 47%}
  - {who: d, t: 0, corpse_has: {hide: 1}, at_least: 12%, at_most: 38%}
  - {event: item, cause: loot, between: [0.05, 5], times: 0}
  - {who: p, has: {raw_meat: [2, 4]}, corpses: 0}
