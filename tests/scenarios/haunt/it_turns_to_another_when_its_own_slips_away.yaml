seconds: 3
map: |
  ##############
  #............#
  #............#
  #............#
  ##############
  #............#
  ##############
creatures:
  - {name: h, kind: haunt, at: [1, 2]}
players:
  - {name: p, at: [9, 2]}
  - {name: q, at: [10, 1]}
script:
  - {t: 1, who: p, do: teleport, to: [1, 5]}
expect:
  - {who: h, t: 0.9, state: noise, target: p}
  - {who: h, always: [1.1, 3], target: q}
  - {who: h, enters: chase, between: [1.6, 1.8]}
