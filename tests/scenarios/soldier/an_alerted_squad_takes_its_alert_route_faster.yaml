# One finds a body. Its mate, who saw nothing, changes route at once, and the finder does after its
# search.
seconds: 30
seeds: 3
map: |
  ########################
  #......................#
  #......................#
  #......................#
  ########################
  #......................#
  #......................#
  #......................#
  ########################
creatures:
  - {name: victim, kind: soldier, group: s, at: [6, 1]}
  - {name: finder, kind: soldier, group: s, at: [1, 1], alert_route: [[1, 3], [21, 3]]}
  - {name: mate, kind: soldier, group: s, at: [1, 5], route: [[1, 5], [21, 5]], alert_route: [[1, 7], [21, 7]]}
script:
  - {t: 5, who: victim, do: damage, amount: 100}
expect:
  - {who: mate, always: [2.2, 5], y: 5.5, speed: [1.55, 1.65]}
  - {who: mate, always: [8, 30], state: patrol, y: 7.5}
  - {who: mate, where: {x: [3, 19]}, always: [8, 30], speed: [3.5, 3.7]}
  - {who: finder, always: [14, 30], state: patrol, y: 3.5}
  - {who: finder, between: [14, 30], near: [21, 3]}
