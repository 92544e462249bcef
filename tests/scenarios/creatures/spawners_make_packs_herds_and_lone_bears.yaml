# Wolves come 3 to 5 at a time, deer 3 to 6, and bears alone.
seeds: 20
seconds: 0
world:
  spawners:
    - {kind: wolf, count: 12, at: [20, 48]}
    - {kind: deer, count: 12, at: [60, 48]}
    - {kind: bear, count: 12, at: [100, 48]}
map_file: ../field.txt
expect:
  - {who: wolf, group_size: [3, 5]}
  - {who: deer, group_size: [3, 6]}
  - {who: bear, group_size: 1, how_many: 12}
  - {who: wolf, group_size: 3, how_many: {at_least: 1}, at_least: 80%}
  - {who: wolf, group_size: 5, how_many: {at_least: 1}, at_least: 80%}
  - {who: deer, group_size: 6, how_many: {at_least: 1}, at_least: 80%}
