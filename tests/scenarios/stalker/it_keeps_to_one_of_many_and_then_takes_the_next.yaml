seconds: 10
map: |
  ##############
  #............#
  #............#
  #............#
  #............#
  #............#
  #............#
  #............#
  ##############
creatures:
  - {name: s, kind: stalker, at: [1, 4]}
players:
  - {name: p, at: [7, 4]}
  - {name: q, at: [10, 1]}
  - {at: [10, 2]}
  - {at: [10, 3]}
  - {at: [10, 4]}
  - {at: [10, 5]}
  - {at: [10, 6]}
  - {at: [10, 7]}
script:
  - {t: 0.5, who: q, do: teleport, to: [5, 2]}
expect:
  - {who: s, always: [0.1, 6], target: p}
  - {who: p, event: corpse, between: [6, 6.6]}
  - {who: s, enters: notice, from: patrol, between: [6.2, 6.5]}
  - {who: s, always: [6.5, 7], state: notice}
  - {who: s, never: hunt}
  - {who: player, t: 10, state: held, how_many: 1}
