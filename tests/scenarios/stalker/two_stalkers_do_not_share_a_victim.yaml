seconds: 8
map: |
  ##############
  #............#
  #............#
  #............#
  #............#
  #............#
  ##############
creatures:
  - {kind: stalker, at: [3, 2]}
  - {kind: stalker, at: [3, 4]}
players:
  - {name: p, at: [6, 3]}
  - {name: q, at: [12, 3]}
expect:
  - {who: stalker, t: 1, state: chase, target: p}
  - {who: p, enters: held, times: 1}
  - {who: stalker, t: 5, state: grab, target: p, how_many: 1}
  - {who: stalker, between: [2, 8], state: grab, target: q, how_many: 1}
