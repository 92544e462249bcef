# The pack moves over the land, and stays a pack.
seeds: 5
seconds: 180
map_file: ../field.txt
creatures:
  - {name: w1, kind: wolf, group: pack, at: [64, 48]}
  - {name: w2, kind: wolf, group: pack, at: [65, 49]}
  - {name: w3, kind: wolf, group: pack, at: [64, 50]}
  - {name: w4, kind: wolf, group: pack, at: [63, 49]}
expect:
  - {who: wolf, always: true, state: patrol, from: wolf, farthest: {under: 20}}
  - {who: wolf, between: [0, 180], from: [64, 48], distance: {over: 9}}
