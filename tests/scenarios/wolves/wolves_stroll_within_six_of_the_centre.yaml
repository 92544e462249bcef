# With the centre held still, the wolves use the ground around it, up to 6 cells off.
seeds: 5
seconds: 90
map_file: ../field.txt
creatures:
  - {name: w1, kind: wolf, group: pack, at: [64, 48], with: {roam: {cells: 0, cohesion: 0}}}
  - {name: w2, kind: wolf, group: pack, at: [65, 48], with: {roam: {cells: 0, cohesion: 0}}}
  - {name: w3, kind: wolf, group: pack, at: [64, 47], with: {roam: {cells: 0, cohesion: 0}}}
  - {name: w4, kind: wolf, group: pack, at: [63, 48], with: {roam: {cells: 0, cohesion: 0}}}
expect:
  - {who: wolf, always: true, near: [64, 48], within: 7}
  - {who: wolf, between: [0, 90], from: [64, 48], distance: {over: 5}, how_many: {at_least: 1}}
