# Morale comes back at 2 a second, up to 100 x 2 / 4, which is enough to hunt with.
seeds: 5
seconds: 32
map_file: ../field.txt
creatures:
  - {name: w1, kind: wolf, group: pack, at: [64, 48]}
  - {name: w2, kind: wolf, group: pack, at: [65, 49]}
  - {name: w3, kind: wolf, group: pack, at: [64, 50]}
  - {name: w4, kind: wolf, group: pack, at: [63, 49]}
players:
  - {name: p, at: [2, 2]}
script:
  - {t: 1, who: [w1, w2], do: damage, amount: 40}
  - {t: 30, who: w3, do: teleport, to: [8, 2]}
expect:
  - {who: wolf, t: 1.5, morale: [25, 26.5]}
  - {who: wolf, t: 6, morale: [34, 35.5]}
  - {who: wolf, t: 11, morale: [44, 45.5]}
  - {who: wolf, always: [15, 32], morale: 50}
  - {who: w3, enters: chase, between: [30, 30.5]}
