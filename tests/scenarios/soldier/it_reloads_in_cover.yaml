# Bursts of three: it tops up in its second spell of cover, and so never runs dry in the open.
seconds: 12
seeds: 3
map: |
  ##################
  #................#
  #................#
  #..........=.....#
  #................#
  #................#
  ##################
creatures:
  - name: s
    kind: soldier
    at: [12, 3]
    facing: west
    with: {fire.exposed_chance: 1, cover.first_chance: 0, fire.burst_least: 3, fire.burst_most: 3}
players: [{name: p, at: [2, 3], invulnerable: true}]
expect:
  - {who: s, always: [6.1, 9], state: combat.cover}
  - {who: s, event: cue, name: reload, between: [6, 6.2]}
  - {who: s, event: cue, name: reload, times: 1}
  - {who: s, event: shot, times: 9}
