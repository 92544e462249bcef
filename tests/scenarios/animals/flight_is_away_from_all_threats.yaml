# With one threat to its west and one to its north, a deer runs south-east.
seeds: 10
seconds: 1.5
map_file: ../field.txt
creatures:
  - {name: d, kind: deer, at: [64, 48]}
players:
  - {name: west, at: [60, 48]}
  - {name: north, at: [64, 44]}
expect:
  - {who: d, always: [0.5, 1.5], state: flee, speed: {over: 5}, heading: south_east}
  - {who: d, x: {over: 67}, y: {over: 51}}
