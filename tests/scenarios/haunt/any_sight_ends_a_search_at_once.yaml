# This haunt sees all round, so that the way it happens to be looking does not matter.
seconds: 6
seeds: 5
map: |
  ################
  #..............#
  ################
  #..............#
  ################
creatures:
  - {name: h, kind: haunt, at: [5, 1], with: {sight.degrees: 360}}
players:
  - {name: p, at: [7, 1]}
script:
  - {t: 0.8, who: p, do: teleport, to: [1, 3]}
  - {t: 3, who: p, do: teleport, to: [13, 1]}
  - {t: 3.15, who: p, do: teleport, to: [1, 3]}
expect:
  - {who: h, enters: noise, from: suspicious, between: [3, 3.1]}
