# Of two players a wolf picks one, and keeps to them when the other comes nearer.
seeds: 5
seconds: 4
map_file: ../field.txt
creatures:
  - {name: w, kind: wolf, at: [20, 48]}
players:
  - {name: p, at: [27, 48], invulnerable: true}
  - {name: q, at: [11, 48], invulnerable: true}
script:
  - {t: 0.5, who: p, do: sprint, to: [120, 48]}
  - {t: 1.5, who: q, do: teleport, to: [28, 51]}
expect:
  - {who: w, always: [0.5, 4], state: chase, target: p}
  - {who: w, x: {over: 36}}
