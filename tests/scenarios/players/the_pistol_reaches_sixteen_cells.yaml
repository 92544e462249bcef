# A shot does 25 to the first creature in its way, up to 16 cells off.
seconds: 3
map: |
  ######################
  #....................#
  #....................#
  #....................#
  #....................#
  #....................#
  ######################
creatures:
  - {name: at_16, kind: bear, at: [17, 1]}
  - {name: at_17, kind: bear, at: [18, 3]}
  - {name: first, kind: bear, at: [8, 5]}
  - {name: second, kind: bear, at: [10, 5]}
players:
  - {name: a, at: [1, 1]}
  - {name: b, at: [1, 3]}
  - {name: c, at: [1, 5]}
script:
  - {t: 0, who: bear, do: freeze}
  - {t: 1, who: player, do: shoot}
expect:
  - {who: [at_16, first], health: 175}
  - {who: [at_17, second], health: 200}
  - {who: b, event: shot, hit: none, x: [17.4, 17.6], y: 3.5}
