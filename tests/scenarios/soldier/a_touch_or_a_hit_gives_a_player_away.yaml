# All three come from behind. The one who stops a cell short is not noticed.
seconds: 4
map: |
  ##############
  #............#
  ##############
  #............#
  ##############
  #............#
  ##############
creatures:
  - {name: touched, kind: soldier, at: [8, 1]}
  - {name: struck, kind: soldier, at: [8, 3]}
  - {name: unaware, kind: soldier, at: [8, 5]}
players:
  - {name: p, at: [5, 1]}
  - {name: q, at: [1, 3]}
  - {name: r, at: [5, 5]}
script:
  - {t: 0, who: p, do: sneak, to: [8, 1]}
  - {t: 0, who: r, do: sneak, to: [7, 5]}
  - {t: 1, who: struck, do: damage, amount: 5, by: q}
expect:
  - {who: touched, enters: combat, from: patrol, between: [1.4, 1.6]}
  - {who: struck, enters: combat, from: patrol, between: [1, 1.05]}
  - {who: struck, t: 1.2, target: q, faces: q}
  - {who: unaware, never: combat}
