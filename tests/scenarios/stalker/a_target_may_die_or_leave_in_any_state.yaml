# Each corridor has a stalker, which loses its player in notice, chase, attack or grab.
seconds: 20
map: |
  ##########
  #........#
  ##########
  #........#
  ##########
  #........#
  ##########
  #........#
  ##########
  #........#
  ##########
  #........#
  ##########
  #........#
  ##########
  #........#
  ##########
creatures:
  - {name: s1, kind: stalker, at: [1, 1]}
  - {name: s2, kind: stalker, at: [1, 3]}
  - {name: s3, kind: stalker, at: [1, 5]}
  - {name: s4, kind: stalker, at: [1, 7]}
  - {name: s5, kind: stalker, at: [1, 9]}
  - {name: s6, kind: stalker, at: [1, 11]}
  - {name: s7, kind: stalker, at: [1, 13]}
  - {name: s8, kind: stalker, at: [1, 15]}
players:
  - {name: p1, at: [7, 1]}
  - {name: p2, at: [7, 3]}
  - {name: p3, at: [7, 5]}
  - {name: p4, at: [7, 7]}
  - {name: p5, at: [7, 9]}
  - {name: p6, at: [7, 11]}
  - {name: p7, at: [7, 13]}
  - {name: p8, at: [7, 15]}
script:
  - {t: 0.5, who: p1, do: leave}
  - {t: 0.5, who: p2, do: damage, amount: 100}
  - {t: 1.2, who: p3, do: leave}
  - {t: 1.2, who: p4, do: damage, amount: 100}
  - {t: 2.05, who: p5, do: leave}
  - {t: 2.05, who: p6, do: damage, amount: 100}
  - {t: 4, who: p7, do: leave}
  - {t: 4, who: p8, do: damage, amount: 100}
expect:
  - {who: [s1, s2], enters: hunt, from: notice, between: [0.5, 0.65]}
  - {who: [s3, s4], enters: hunt, from: chase, between: [1.2, 1.35]}
  - {who: [s5, s6], enters: hunt, from: attack, between: [2.05, 2.2]}
  - {who: [s7, s8], enters: hunt, from: grab, between: [4, 4.15]}
  - {who: stalker, t: 20, state: patrol, target: none, x: 1.5}
