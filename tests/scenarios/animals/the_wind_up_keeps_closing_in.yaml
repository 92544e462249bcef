# A wolf follows through its wind-up, so walking off does not dodge the bite.
seeds: 5
seconds: 3
map_file: ../field.txt
creatures:
  - {name: w, kind: wolf, at: [20, 48], with: {attack.wind_up_seconds: 1.5}}
players:
  - {name: p, at: [21, 48]}
script:
  - {when: {who: w, state: attack}, who: p, do: walk, to: [100, 48]}
expect:
  - {who: w, t: 1.4, state: attack, x: {over: 22}}
  - {who: p, event: hit, by: w, between: [1.5, 2.3]}
