# It has no aim error here, and hits a player who crosses in front of it with every shot.
seconds: 6
seeds: 3
map: |
  ##############
  #............#
  #............#
  #............#
  #............#
  #............#
  #............#
  #............#
  #............#
  #............#
  #............#
  #............#
  #............#
  #............#
  #............#
  #............#
  #............#
  #............#
  ##############
creatures: [{name: s, kind: soldier, at: [1, 9], with: {gun.error_cells: 0, fire.every: 0.35}}]
players: [{name: p, at: [10, 3], invulnerable: true}]
script:
  - {t: 2, who: p, do: walk, to: [10, 16]}
expect:
  - {who: s, event: shot, hit: p, between: [2, 6], times: {at_least: 4}}
  - {who: s, event: shot, x: {over: 11.5}, times: 0}
  - {who: p, event: hit, by: s, amount: 10}
