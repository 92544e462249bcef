# A deer runs until every threat is well behind it, and then patrols.
seeds: 5
seconds: 10
map_file: ../field.txt
creatures:
  - {name: d, kind: deer, at: [40, 48]}
players:
  - {name: p, at: [36, 48]}
expect:
  - {who: d, always: [0.5, 10], where: {near: p, within: 11}, state: flee}
  - {who: d, enters: patrol, from: flee, between: [1.5, 8]}
  - {who: d, state: patrol, from: p, distance: {over: 12}}
