# The bear is due back after 2 s, but not while a player can see the place.
seeds: 3
seconds: 25
world:
  replace_seconds: 2
  spawners: [{kind: bear, at: [64, 48]}]
map_file: ../field.txt
players:
  - {name: p, at: [40, 48]}
script:
  - {t: 1, who: bear, do: damage, amount: 200}
  - {t: 20, who: p, do: teleport, to: [5, 48]}
expect:
  - {who: bear, always: [1, 19.95], how_many: 0}
  - {who: bear, always: [21.1, 25], how_many: 1}
