# Night is from 16 s to 36 s. They leave no corpse when they go.
seconds: 70
world:
  day_seconds: 48
  replace_seconds: 5
  spawners:
    - {kind: bear, at: [20, 20], when: night}
    - {kind: deer, at: [100, 70], when: day}
map_file: ../field.txt
expect:
  - {who: bear, t: 15, how_many: 0}
  - {who: deer, t: 15, how_many: [3, 6]}
  - {who: bear, always: [17.1, 35.9], how_many: 1}
  - {who: deer, t: 18, how_many: 0}
  - {who: bear, always: [37.1, 63.9], how_many: 0}
  - {who: deer, t: 38, how_many: [3, 6]}
  - {who: bear, t: 66, how_many: 1}
  - {corpses: 0}
