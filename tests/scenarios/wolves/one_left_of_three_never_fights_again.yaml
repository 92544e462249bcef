# Its morale stops at 100 / 3, which is under 35.
seeds: 5
seconds: 122
map_file: ../field.txt
creatures:
  - {name: w1, kind: wolf, group: pack, at: [64, 48]}
  - {name: w2, kind: wolf, group: pack, at: [65, 49]}
  - {name: w3, kind: wolf, group: pack, at: [64, 50]}
players:
  - {name: p, at: [2, 2]}
script:
  - {t: 1, who: [w1, w2], do: damage, amount: 40}
  - {t: 120, who: w3, do: teleport, to: [8, 2]}
expect:
  - {who: w3, always: [20, 122], morale: [33.3, 33.4]}
  - {who: w3, never: [chase, attack]}
  - {who: w3, enters: flee, between: [120, 120.5]}
