# Strolls are drawn toward the others, so the pack is tighter than chance would make it.
seeds: 40
seconds: 30
map_file: ../field.txt
creatures:
  - {name: w1, kind: wolf, group: pack, at: [64, 48], with: {roam.cells: 0}}
  - {name: w2, kind: wolf, group: pack, at: [65, 49], with: {roam.cells: 0}}
  - {name: w3, kind: wolf, group: pack, at: [64, 50], with: {roam.cells: 0}}
  - {name: w4, kind: wolf, group: pack, at: [63, 49], with: {roam.cells: 0}}
expect:
  - {who: wolf, from: wolf, farthest: {under: 7}, at_least: 60%}
