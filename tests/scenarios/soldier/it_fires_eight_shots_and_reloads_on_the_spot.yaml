# With no cover it fights on: a decision every 0.5 s, and 1.5 s to reload right after the eighth
# shot.
seconds: 8
seeds: 3
map: |
  ##################
  #................#
  #................#
  #................#
  #................#
  #................#
  ##################
creatures: [{name: s, kind: soldier, at: [12, 3], facing: west, with: {fire.exposed_chance: 1}}]
players: [{name: p, at: [2, 3], invulnerable: true}]
expect:
  - {who: s, always: [1.55, 8], state: combat.fire, travelled: 0}
  - {who: s, event: shot, between: [0, 6.4], times: 8}
  - {who: s, event: cue, name: shot, between: [0, 6.4], times: 8}
  - {who: s, event: cue, name: reload, between: [4.9, 5.5]}
  - {who: s, event: shot, between: [6.45, 7]}
