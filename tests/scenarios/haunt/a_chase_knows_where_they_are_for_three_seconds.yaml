# Out of sight from 2 s on, the player goes behind one wall and then behind the other.
seconds: 10
map: |
  ##########################
  #........................#
  ######################...#
  #........................#
  ######################...#
  #........................#
  ##########################
creatures:
  - {name: h, kind: haunt, at: [10, 3]}
players:
  - {name: p, at: [19, 3]}
script:
  - {t: 2, who: p, do: teleport, to: [1, 1]}
  - {t: 3, who: p, do: teleport, to: [2, 5]}
expect:
  - {who: h, always: [1.75, 4.85], state: chase, target: p}
  - {who: h, enters: noise, from: chase, between: [4.9, 5.1]}
  - {who: h, t: 7, y: 5.5, heading: west, speed: [1.9, 2.1]}
