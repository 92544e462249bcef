# The day lasts 24 s, from noon.
seconds: 40
brains:
  clock:
    world: {flags: [ticks, nights]}
    reactions:
      - {name: tick, cooldown: 10, then: {add: 1, to: world.ticks}}
      - name: dusk
        when: {hour_strikes: 20}
        then: [{add: 1, to: world.nights}, {spawn: wolf, at: den, count: 3}]
    states:
      waiting:
        transitions:
          - when: {after: 3}
            then: {for_each_player: {teleport: player, to: cell}}
            to: running
      running: {do: stand}
world:
  rules: clock
  day_seconds: 24
  objects:
    - {class: zone, name: den, at: [12, 2]}
    - {class: zone, name: cell, at: [6, 3]}
players: [{name: p, at: [1, 1]}]
expect:
  - {who: p, t: 2.9, near: [1, 1]}
  - {who: p, t: 3, near: [6, 3]}
  - {t: 25, flags: {ticks: 3, nights: 1}}
  - {event: rule, rule: dusk, between: [7.9, 8.3]}
  - {who: wolf, t: 9, how_many: 3, group_size: 3}
  - {who: wolf, how_many: 6}
map: |
  ################
  #.......#......#
  #.......+......#
  #.......#......#
  ################
