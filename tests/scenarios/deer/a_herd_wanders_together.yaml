# A herd moves over the land as a pack does.
seeds: 5
seconds: 180
map_file: ../field.txt
creatures:
  - {name: d1, kind: deer, group: herd, at: [64, 48]}
  - {name: d2, kind: deer, group: herd, at: [65, 49]}
  - {name: d3, kind: deer, group: herd, at: [64, 50]}
  - {name: d4, kind: deer, group: herd, at: [63, 49]}
  - {name: d5, kind: deer, group: herd, at: [65, 47]}
  - {name: d6, kind: deer, group: herd, at: [63, 47]}
expect:
  - {who: deer, always: true, state: patrol, from: deer, farthest: {under: 22}}
  - {who: deer, between: [0, 180], from: [64, 48], distance: {over: 8}}
