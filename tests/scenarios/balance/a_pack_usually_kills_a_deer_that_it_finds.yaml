# On open ground, a pack that finds a deer kills it more often than not.
seeds: 40
seconds: 30
map_file: ../field.txt
creatures:
  - {name: w1, kind: wolf, group: pack, at: [24, 48]}
  - {name: w2, kind: wolf, group: pack, at: [25, 49]}
  - {name: w3, kind: wolf, group: pack, at: [24, 50]}
  - {name: w4, kind: wolf, group: pack, at: [23, 49]}
  - {name: d, kind: deer, at: [33, 48]}
expect:
  - {who: d, event: corpse, by: wolf, at_least: 55%}
