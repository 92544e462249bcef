# Dawn is at 2 s.
seconds: 14
world:
  day_seconds: 48
  hour: 5
  spawners: [{kind: bear, at: [20, 20], when: night}]
map_file: ../field.txt
players: [{name: p, at: [36, 20], invulnerable: true}]
script: [{t: 10, who: p, do: teleport, to: [100, 70]}]
expect:
  - {who: bear, always: [0, 9.9], how_many: 1}
  - {who: bear, t: 11.1, how_many: 0}
