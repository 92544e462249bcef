seconds: 7
map: |
  ############
  #..........#
  #..........#
  #..........#
  ############
creatures:
  - {name: s, kind: stalker, at: [2, 2], health: 10}
players:
  - {name: p, at: [3, 2]}
script:
  - {t: 3, who: s, do: damage, amount: 10}
  - {t: 3.1, who: p, do: walk, to: [9, 2]}
expect:
  - {who: p, enters: held}
  - {who: p, t: 7, health: 100, near: [9, 2]}
