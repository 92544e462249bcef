# The finder searches the place, then the hiding place and the cover near it, and goes back. A mate
# who sees the body later knows of it already, and a soldier of another squad does not care.
seconds: 50
seeds: 3
map: |
  ##############################
  #............................#
  #..............H.............#
  #............................#
  #............................#
  #............................#
  #............................#
  #............................#
  #............................#
  #..............=...........H.#
  ##############################
creatures:
  - {name: victim, kind: soldier, group: a, at: [12, 5]}
  - {name: finder, kind: soldier, group: a, at: [2, 5]}
  - {name: late, kind: soldier, group: a, at: [28, 1], alert_route: [[28, 1], [20, 5]]}
  - {name: stranger, kind: soldier, group: b, at: [2, 7]}
script:
  - {t: 1, who: victim, do: damage, amount: 100}
expect:
  - {who: finder, enters: investigate, why: [finds_a_body], between: [1, 1.55]}
  - {who: finder, always: [4.5, 5.2], state: investigate, mood: suspicious, near: [12, 5]}
  - {who: finder, between: [6, 10], near: [15, 2], within: 0}
  - {who: finder, between: [10, 25], near: [15, 9], within: 1}
  - {who: finder, always: true, x: {under: 20}}
  - {who: finder, enters: investigate, times: 1}
  - {who: finder, state: patrol, near: [2, 5], facing: east}
  - {who: [late, stranger], never: investigate}
