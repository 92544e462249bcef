# With its morale gone, a wolf leaves a deer alone and runs from a player.
seeds: 5
seconds: 12
map_file: ../field.txt
creatures:
  - {name: w1, kind: wolf, group: pack, at: [64, 48]}
  - {name: w2, kind: wolf, group: pack, at: [65, 49]}
  - {name: w3, kind: wolf, group: pack, at: [64, 50]}
  - {name: d, kind: deer, at: [5, 5], with: {speed: {walk: 0, run: 0, tired: 0}}}
players:
  - {name: p, at: [120, 90]}
script:
  - {t: 0.5, who: [w1, w2], do: damage, amount: 40}
  - {t: 2, who: w3, do: teleport, to: [8, 5]}
  - {t: 8, who: w3, do: teleport, to: [64, 48]}
  - {t: 8, who: p, do: teleport, to: [60, 48]}
expect:
  - {who: w3, never: [chase, attack]}
  - {who: w3, always: [0, 7.9], state: patrol}
  - {who: w3, enters: flee, why: morale_low, between: [8, 8.5]}
  - {who: w3, from: p, distance: {over: 10}}
  - {who: d, health: 25}
