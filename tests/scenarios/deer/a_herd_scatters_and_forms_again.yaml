# Startled from the west, the deer fan out to both sides. Left alone, they gather.
seeds: 10
seconds: 70
map_file: ../field.txt
creatures:
  - {name: d1, kind: deer, group: herd, at: [50, 48]}
  - {name: d2, kind: deer, group: herd, at: [51, 49]}
  - {name: d3, kind: deer, group: herd, at: [50, 50]}
  - {name: d4, kind: deer, group: herd, at: [49, 49]}
  - {name: d5, kind: deer, group: herd, at: [51, 47]}
players:
  - {name: p, at: [42, 48]}
script:
  - {t: 4, who: p, do: leave}
expect:
  - {who: deer, t: 0.6, state: flee}
  - {who: deer, t: 2.5, y: {under: 44}, how_many: {at_least: 1}}
  - {who: deer, t: 2.5, y: {over: 54}, how_many: {at_least: 1}}
  - {who: deer, between: [2, 6], from: deer, farthest: {over: 16}, how_many: {at_least: 2}}
  - {who: deer, between: [20, 70], state: patrol, from: deer, farthest: {under: 10}}
