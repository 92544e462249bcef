seconds: 4
map: |
  ############
  #..........#
  #..........#
  #..........#
  ############
creatures:
  - {name: s, kind: stalker, at: [7, 2]}
players:
  - {name: p, at: [2, 2]}
script:
  - {t: 1, who: s, do: damage, amount: 10, by: p}
expect:
  - {who: s, enters: hunt, from: patrol, between: [1, 1.1]}
  - {who: s, enters: notice, between: [1, 1.3]}
  - {who: s, enters: grab}
