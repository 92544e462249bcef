# It searches the last known place, then the hiding place near it, and rejoins the alert patrol.
seconds: 30
seeds: 5
map: |
  ######################
  #....................#
  #....................#
  #....................#
  #.............H......#
  #....................#
  ######################
  #....................#
  ######################
creatures: [{name: s, kind: soldier, at: [2, 1], alert_route: [[2, 1], [2, 5]]}]
players: [{name: p, at: [11, 1], invulnerable: true}]
script:
  - {t: 3, who: p, do: teleport, to: [1, 7]}
expect:
  - {who: s, enters: investigate, why: [sees_the_place_empty], between: [3.4, 4.1]}
  - {who: s, between: [5.5, 7], near: [11, 1], within: 0}
  - {who: s, between: [8, 12], near: [14, 4], within: 0}
  - {who: s, enters: patrol, from: investigate, between: [10, 13]}
  - {who: s, between: [14, 30], near: [2, 5], within: 0}
