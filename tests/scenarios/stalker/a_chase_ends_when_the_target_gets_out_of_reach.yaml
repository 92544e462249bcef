seconds: 20
map: |
  ##################
  #............~...#
  #............~...#
  #............~...#
  ##################
creatures:
  - {name: s, kind: stalker, at: [1, 2]}
players:
  - {name: p, at: [11, 2]}
script:
  - {t: 1.5, who: p, do: teleport, to: [14, 2]}
expect:
  - {who: s, enters: hunt, from: chase, between: [1.5, 1.6]}
  - {who: s, never: [notice, chase, attack], between: [1.7, 20]}
  - {who: s, t: 20, state: patrol, near: [1, 2]}
