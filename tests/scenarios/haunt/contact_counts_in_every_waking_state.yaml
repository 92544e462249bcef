# Each is touched from behind, in a state of its own. Paranoia has its own scenario.
seconds: 3
map: |
  ############
  #..........#
  ############
  #..........#
  ############
  #..........#
  ############
  #..........#
  ############
creatures:
  - {name: a, kind: haunt, at: [3, 1]}
  - {name: b, kind: haunt, at: [3, 3], route: [[3, 3], [10, 3]]}
  - {name: c, kind: haunt, at: [3, 5]}
  - {name: d, kind: haunt, at: [3, 7]}
players:
  - {name: p, at: [1, 1]}
  - {name: q, at: [1, 3]}
  - {name: r, at: [10, 5]}
  - {name: s, at: [5, 7]}
script:
  - {t: 1, who: p, do: sneak, to: [3, 1]}
  - {t: 1, who: q, do: sprint, to: [10, 3]}
  - {t: 1.1, who: r, do: teleport, to: [4, 5]}
  - {t: 0.8, who: s, do: teleport, to: [10, 1]}
  - {t: 0.9, who: s, do: teleport, to: [1, 7]}
  - {t: 1.7, who: s, do: teleport, to: [5, 7]}
expect:
  - {who: a, enters: unconscious, from: idle}
  - {who: b, enters: unconscious, from: patrol}
  - {who: c, enters: unconscious, from: noise}
  - {who: d, enters: unconscious, from: suspicious}
  - {who: player, health: 75}
