# Morale is shared within a pack only.
seeds: 5
seconds: 2
map_file: ../field.txt
creatures:
  - {name: w1, kind: wolf, group: pack, at: [64, 48]}
  - {name: w2, kind: wolf, group: pack, at: [65, 49]}
  - {name: w3, kind: wolf, group: pack, at: [64, 50]}
  - {name: o1, kind: wolf, group: others, at: [68, 48]}
  - {name: o2, kind: wolf, group: others, at: [69, 49]}
  - {name: o3, kind: wolf, group: others, at: [68, 50]}
script:
  - {t: 1, who: w1, do: damage, amount: 40}
expect:
  - {who: [w2, w3], morale: [50, 53]}
  - {who: [o1, o2, o3], always: true, morale: 100}
