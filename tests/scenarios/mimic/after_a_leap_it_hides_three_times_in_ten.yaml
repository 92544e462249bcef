# Otherwise it waits briefly and attacks again.
seconds: 3.6
seeds: 400
map: |
  ########################
  #.m...................m#
  ########################
creatures: [{name: m, kind: mimic, at: [2, 1]}]
players: [{name: p, at: [18, 1]}]
script:
  - {t: 1, who: p, do: teleport, to: [5, 1]}
expect:
  - {who: m, always: [2.4, 3.05], state: recover}
  - {who: m, enters: seek_spot, from: recover, between: [3.1, 3.2], at_least: 24%, at_most: 36%}
  - {who: m, enters: leap, between: [3.2, 3.6], at_least: 64%, at_most: 76%}
