# This deer sees so far that it never stops running.
seeds: 5
seconds: 7
map_file: ../field.txt
creatures:
  - {name: d, kind: deer, at: [30, 48], with: {sight.cells: 90}}
players:
  - {name: p, at: [26, 48]}
expect:
  - {who: d, always: [0.5, 3.5], speed: {over: 5.5}}
  - {who: d, always: [5.2, 7], state: flee, speed: [2, 4.9]}
