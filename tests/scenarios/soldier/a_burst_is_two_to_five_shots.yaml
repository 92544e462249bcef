# It stays in cover here, so that the run holds one burst.
seconds: 12
seeds: 160
map: |
  ##################
  #...........=....#
  #................#
  #................#
  #................#
  #................#
  ##################
creatures: [{name: s, kind: soldier, at: [12, 3], facing: west, with: {cover.first_chance: 0, cover.seconds: 60}}]
players: [{name: p, at: [2, 3], invulnerable: true}]
expect:
  - {who: s, enters: combat.cover, from: combat.fire, why: [burst_over]}
  - {who: s, event: shot, times: [2, 5]}
  - {who: s, event: shot, times: 2, at_least: 15%, at_most: 35%}
  - {who: s, event: shot, times: 3, at_least: 15%, at_most: 35%}
  - {who: s, event: shot, times: 4, at_least: 15%, at_most: 35%}
  - {who: s, event: shot, times: 5, at_least: 15%, at_most: 35%}
