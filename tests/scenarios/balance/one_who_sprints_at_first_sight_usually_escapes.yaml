# The player runs as soon as a wolf gives chase, and keeps going.
seeds: 30
seconds: 25
map_file: ../field.txt
creatures:
  - {name: w1, kind: wolf, group: pack, at: [8, 48]}
  - {name: w2, kind: wolf, group: pack, at: [9, 49]}
  - {name: w3, kind: wolf, group: pack, at: [8, 50]}
  - {name: w4, kind: wolf, group: pack, at: [7, 49]}
players:
  - {name: p, at: [18, 48]}
script:
  - {when: {who: wolf, state: chase, how_many: {at_least: 1}}, who: p, do: sprint, to: [127, 48]}
expect:
  - {who: wolf, enters: chase, how_many: {at_least: 1}, at_least: 90%}
  - {who: p, health: 100, at_least: 70%}
  - {who: wolf, state: patrol, at_least: 70%}
