# The player sprints aside once it is in the air.
seconds: 3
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
creatures: [{name: m, kind: mimic, at: [2, 4]}]
players: [{name: p, at: [22, 4]}]
script:
  - {t: 1, who: p, do: teleport, to: [5, 4]}
  - {when: {who: m, state: leap}, who: p, do: sprint, to: [5, 7]}
expect:
  - {who: m, enters: recover, from: leap, between: [2.3, 2.4]}
  - {who: p, health: 100}
