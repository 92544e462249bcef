# The player stops just outside the spot's cell, overlapping it, and later walks on east.
seconds: 8
map: |
  ############
  #....m.....#
  ############
creatures:
  - name: m
    kind: mimic
    at: [10, 1]
    with: {spring_cells: 0, sight.cells: 0}
players:
  - {name: p, at: [4, 1]}
script:
  - {t: 0, who: p, do: walk, to: [9, 1]}
  - {t: 0.15, who: p, do: stop}
  - {t: 2, who: p, do: walk, to: [9, 1]}
expect:
  - {who: p, t: 1.9, x: [4.9, 4.99]}
  - {who: m, t: 1.9, near: [5, 1], within: 0}
  - {who: m, never: disguised, between: [0, 2.3]}
  - {who: m, enters: disguised, between: [2.3, 3]}
