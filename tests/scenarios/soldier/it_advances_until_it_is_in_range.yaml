# It spots the player at 18 cells, and holds its fire until 15.
seconds: 8
seeds: 5
map: |
  ######################
  #....................#
  ######################
creatures: [{name: s, kind: soldier, at: [19, 1], facing: west}]
players: [{name: p, at: [1, 1], invulnerable: true}]
expect:
  - {who: s, event: shot, between: [0, 2.8], times: 0}
  - {who: s, event: shot, between: [2.8, 6]}
  - {who: s, always: [3.5, 8], state: combat.fire, near: [16, 1], within: 0}
