# Between two threats a deer runs out sideways, with no freezing and no turning back.
seeds: 10
seconds: 2
map_file: ../field.txt
creatures:
  - {name: d, kind: deer, at: [64, 48]}
players:
  - {name: west, at: [59, 48]}
  - {name: east, at: [69, 48]}
expect:
  - {who: d, always: [0.5, 2], state: flee, speed: {over: 5}}
  - {who: d, from: [64, 48], distance: {over: 8.5}}
  - {who: d, always: true, from: player, distance: {over: 4}}
