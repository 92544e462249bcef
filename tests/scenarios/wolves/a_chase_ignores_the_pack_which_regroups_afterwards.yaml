# Only one wolf sees the player. It runs far from the rest at full speed, and later they are a pack
# again.
seeds: 5
seconds: 70
map_file: ../field.txt
creatures:
  - {name: w1, kind: wolf, group: pack, at: [20, 48], with: {sight.cells: 0, hearing.cells: 0}}
  - {name: w2, kind: wolf, group: pack, at: [21, 49], with: {sight.cells: 0, hearing.cells: 0}}
  - {name: w3, kind: wolf, group: pack, at: [20, 50], with: {sight.cells: 0, hearing.cells: 0}}
  - {name: hunter, kind: wolf, group: pack, at: [23, 48], with: {stamina.seconds: 0}}
players:
  - {name: p, at: [28, 48], invulnerable: true}
script:
  - {t: 0.3, who: p, do: sprint, to: [127, 48]}
  - {t: 7, who: p, do: leave}
expect:
  - {who: hunter, always: [0.6, 6.9], state: chase, heading: east, speed: {over: 4.5}}
  - {who: hunter, t: 7, from: wolf, distance: {over: 20}}
  - {who: wolf, always: [50, 70], state: patrol, from: wolf, farthest: {under: 20}}
