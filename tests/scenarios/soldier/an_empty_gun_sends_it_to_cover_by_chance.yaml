# Its bursts are endless here. It reloads either in cover or right after its last shot.
seconds: 7
seeds: 160
map: |
  ##################
  #...........=....#
  #................#
  #................#
  #................#
  #................#
  ##################
creatures:
  - name: s
    kind: soldier
    at: [12, 3]
    facing: west
    with: {fire.exposed_chance: 1, fire.burst_least: 50, fire.burst_most: 50, cover.first_chance: 0}
players: [{name: p, at: [2, 3], invulnerable: true}]
expect:
  - {who: s, never: combat.cover, between: [0, 4.5]}
  - {who: s, enters: combat.cover, why: [gun_empty], at_least: 39%, at_most: 61%}
  - {who: s, event: cue, name: reload, between: [4.9, 6.5], times: 1}
