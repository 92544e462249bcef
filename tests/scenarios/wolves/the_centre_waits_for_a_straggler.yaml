# One wolf can hardly walk. The centre does not go on without it, so neither do the others.
seeds: 5
seconds: 240
map_file: ../field.txt
creatures:
  - {name: w1, kind: wolf, group: pack, at: [64, 48]}
  - {name: w2, kind: wolf, group: pack, at: [65, 49]}
  - {name: w3, kind: wolf, group: pack, at: [64, 50]}
  - {name: lame, kind: wolf, group: pack, at: [63, 47], with: {speed.walk: 0.02}}
expect:
  - {who: wolf, always: true, from: wolf, farthest: {under: 24}}
