# This one never chooses to shoot.
seconds: 11
seeds: 10
map: |
  ##############
  #............#
  #............#
  #............#
  #............#
  #............#
  ##############
creatures: [{name: s, kind: soldier, at: [12, 3], facing: west, with: {fire.exposed_chance: 0}}]
players: [{name: p, at: [2, 3], invulnerable: true}]
expect:
  - {who: s, event: shot, times: 3}
  - {who: s, event: shot, between: [3.95, 4.45]}
  - {who: s, event: shot, between: [6.95, 7.45]}
  - {who: s, event: shot, between: [9.95, 10.45]}
