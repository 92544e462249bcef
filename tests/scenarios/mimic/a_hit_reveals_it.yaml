# The shot comes from farther off than it can see, and it still goes after the shooter.
seconds: 7
seeds: 3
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
players: [{name: p, at: [17, 4]}]
script:
  - {t: 2, who: p, do: shoot, to: [2, 4]}
expect:
  - {who: m, enters: reveal, from: disguised, between: [2, 2.1]}
  - {who: m, enters: chase, from: reveal, between: [2.5, 2.6]}
  - {who: p, event: hit, by: m, between: [5, 6.2]}
