# The player slips round a corner, but not far enough.
seconds: 8
map: |
  ##################
  #.m..............#
  #############.####
  #############.####
  #############.####
  #############.####
  #############.####
  #############.####
  #############.####
  #############.####
  #############.####
  ##################
creatures: [{name: m, kind: mimic, at: [2, 1]}]
players: [{name: p, at: [13, 10]}]
script:
  - {t: 1, who: p, do: teleport, to: [13, 1]}
  - {t: 1.5, who: m, do: damage, amount: 1, by: p}
  - {t: 2.5, who: p, do: teleport, to: [13, 10]}
expect:
  - {who: m, never: seek_spot, between: [0.1, 6.5]}
  - {who: p, event: hit, by: m, between: [5.5, 6.6]}
