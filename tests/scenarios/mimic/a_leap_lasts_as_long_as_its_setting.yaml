# The landing and the damage follow the time in the air.
seconds: 4
map: |
  ########################
  #......................#
  #......................#
  #......................#
  #.m....................#
  #......................#
  #......................#
  #......................#
  ########################
creatures: [{name: m, kind: mimic, at: [2, 4], with: {leap.seconds: 1.5}}]
players: [{name: p, at: [22, 4]}]
script:
  - {t: 1, who: p, do: teleport, to: [5, 4]}
expect:
  - {who: m, always: [1.85, 3.15], state: leap, speed: {over: 0.3}}
  - {who: p, event: hit, between: [3.2, 3.3]}
  - {who: p, event: hit, times: 1}
