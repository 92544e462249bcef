# A wolf gives up on a player whom it no longer detects.
seeds: 5
seconds: 8
map_file: ../field.txt
creatures:
  - {name: w, kind: wolf, at: [20, 48]}
players:
  - {name: p, at: [29, 48]}
script:
  - {t: 1, who: p, do: teleport, to: [100, 48]}
expect:
  - {who: w, t: 0.9, state: chase}
  - {who: w, enters: patrol, from: chase, between: [1, 4]}
  - {who: w, always: [4, 8], state: patrol, target: none, x: {under: 45}}
