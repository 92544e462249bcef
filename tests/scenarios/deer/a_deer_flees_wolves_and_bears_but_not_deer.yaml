# A deer runs from whatever its kind fears.
seeds: 5
seconds: 2
map_file: ../field.txt
creatures:
  - {name: by_wolf, kind: deer, at: [20, 20]}
  - {name: w, kind: wolf, at: [14, 20]}
  - {name: by_bear, kind: deer, at: [100, 20]}
  - {name: b, kind: bear, at: [94, 20]}
  - {name: by_deer, kind: deer, at: [60, 80]}
  - {name: d, kind: deer, at: [57, 80]}
expect:
  - {who: [by_wolf, by_bear], enters: flee, between: [0, 0.5]}
  - {who: [by_deer, d], never: flee}
