# Walking is not enough, even from the edge of their range.
seeds: 20
seconds: 12
map_file: ../field.txt
creatures:
  - {name: w1, kind: wolf, group: pack, at: [12, 48]}
  - {name: w2, kind: wolf, group: pack, at: [13, 49]}
  - {name: w3, kind: wolf, group: pack, at: [12, 50]}
players:
  - {name: p, at: [21, 48]}
script:
  - {when: {who: wolf, state: chase, how_many: {at_least: 1}}, who: p, do: walk, to: [127, 48]}
expect:
  - {who: p, event: hit, by: wolf}
