seconds: 5
map: |
  #############
  #......~....#
  #......~....#
  #......~....#
  #############
  #...........#
  #############
creatures:
  - {name: h, kind: haunt, at: [1, 2]}
players:
  - {name: p, at: [9, 2]}
script:
  - {t: 1, who: p, do: teleport, to: [1, 5]}
expect:
  - {who: h, t: 3.1, near: [6, 2], within: 0.25}
  - {who: h, enters: suspicious, from: noise, between: [3.1, 3.3]}
