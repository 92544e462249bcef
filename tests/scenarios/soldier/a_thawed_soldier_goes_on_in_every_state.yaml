# It is frozen for 10 s in each state in turn, which is longer than any of its timers. The timers go
# on where they stopped.
seconds: 80
seeds: 3
map: |
  ##########################
  #........................#
  #...........=............#
  #........................#
  #........................#
  #...................#....#
  #...................#....#
  #...................#....#
  #...................#....#
  #...................#....#
  ##########################
  #........................#
  ##########################
creatures:
  - name: s
    kind: soldier
    at: [14, 2]
    facing: west
    items: {medkit: -1}
    with: {fire.exposed_chance: 1, cover.first_chance: 0, fire.burst_least: 3, fire.burst_most: 3}
  - {name: victim, kind: soldier, at: [22, 9]}
players: [{name: p, at: [2, 2], invulnerable: true}]
script:
  - {t: 0, who: victim, do: damage, amount: 100}
  - {t: 0.6, who: s, do: freeze}
  - {t: 10.6, who: s, do: thaw}
  - {t: 11.3, who: s, do: freeze}
  - {t: 21.3, who: s, do: thaw}
  - {t: 22, who: s, do: freeze}
  - {t: 32, who: s, do: thaw}
  - {t: 33.5, who: s, do: freeze}
  - {t: 43.5, who: s, do: thaw}
  - {t: 48, who: s, do: freeze}
  - {t: 58, who: s, do: thaw}
  - {t: 62, who: s, do: freeze}
  - {t: 72, who: s, do: thaw}
  - {t: 46, who: p, do: teleport, to: [2, 11]}
  - {t: 61, who: s, do: damage, amount: 60}
expect:
  - {who: s, always: [0.7, 10.55], state: patrol, speed: 0}
  - {who: s, always: [11.4, 21.25], state: combat.idle, speed: 0}
  - {who: s, always: [22.1, 31.95], state: combat.fire, speed: 0}
  - {who: s, always: [33.6, 43.45], state: combat.cover, speed: 0}
  - {who: s, always: [48.1, 57.95], state: investigate, speed: 0}
  - {who: s, always: [62.1, 71.95], state: search_medkit, speed: 0}
  - {who: s, enters: combat.idle, from: patrol, between: [11.15, 11.3]}
  - {who: s, event: shot, between: [21.3, 22], times: 1}
  - {who: s, event: shot, between: [22.05, 32], times: 0}
  - {who: s, event: shot, between: [32, 33], times: 2}
  - {who: s, enters: combat.idle, from: combat.cover, between: [44.7, 45]}
  - {who: s, enters: investigate, times: 1}
  - {who: s, between: [58, 61], near: [2, 2]}
  - {who: s, event: item, item: medkit, count: 1, between: [76, 79]}
