# The chase turns into a hunt as it bangs, and sounds start that afresh. Neither resets the count.
seconds: 9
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
  - {t: 1, who: p, do: use}
  - {t: 3.7, do: sound, to: [12, 2], carries: 15, every: 0.4, until: 5}
expect:
  - {who: s, enters: hunt, from: chase, between: [3.4, 3.6]}
  - {who: s, event: door, did: bang, between: [2.1, 2.3]}
  - {who: s, event: door, did: bang, times: 3}
  - {who: s, event: door, did: open, between: [5.1, 5.3]}
  - {who: s, always: [0, 5], x: {at_most: 7.51}}
  - {who: s, enters: grab, between: [6, 7.5]}
