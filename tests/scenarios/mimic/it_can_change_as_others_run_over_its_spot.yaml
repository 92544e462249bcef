# Nobody is left standing inside the prop: the invariants watch for that.
seconds: 6
seeds: 20
map: |
  ####################
  #........m.........#
  ####################
creatures:
  - {name: m, kind: mimic, at: [4, 1]}
  - {name: a, kind: soldier, at: [11, 1], route: [[1, 1]]}
  - {name: b, kind: soldier, at: [8, 1], route: [[18, 1]]}
expect:
  - {who: m, enters: disguised, between: [0.9, 5]}
  - {who: [a, b], t: 6, from: m, distance: {at_least: 0.9}}
