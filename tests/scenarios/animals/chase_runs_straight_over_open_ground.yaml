# After a player who runs due east, the shortest path is due east.
seeds: 5
seconds: 4
map_file: ../field.txt
creatures:
  - {name: w, kind: wolf, at: [20, 48]}
players:
  - {name: p, at: [27, 48]}
script:
  - {t: 0.5, who: p, do: sprint, to: [120, 48]}
expect:
  - {who: w, always: [0.5, 4], state: chase, heading: east}
