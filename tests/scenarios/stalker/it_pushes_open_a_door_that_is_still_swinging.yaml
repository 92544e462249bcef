seconds: 4
map: |
  ################
  #.......#......#
  #......./......#
  #.......#......#
  ################
creatures:
  - {name: s, kind: stalker, at: [1, 2]}
players:
  - {name: p, at: [10, 2]}
script:
  - {t: 1.9, who: p, do: use}
expect:
  - {who: p, event: door, did: close, t: 1.9}
  - {who: s, event: door, did: open, between: [1.9, 2.35]}
  - {event: door, did: bang, times: 0}
  - {who: s, enters: grab, between: [2.5, 3.2]}
