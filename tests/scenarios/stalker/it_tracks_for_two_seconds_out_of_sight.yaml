# The player is gone behind the wall at 2 s, moves again while tracked, and once more after that.
seconds: 16
map: |
  ##########################
  #........................#
  #........................#
  #........................#
  #################.########
  #........................#
  ##########################
creatures:
  - {name: s, kind: stalker, at: [1, 2]}
players:
  - {name: p, at: [12, 2]}
script:
  - {t: 2, who: p, do: teleport, to: [2, 5]}
  - {t: 3, who: p, do: teleport, to: [23, 5]}
  - {t: 4.3, who: p, do: leave}
expect:
  - {who: s, always: [1, 3.85], state: chase, mood: hostile, target: p}
  - {who: s, enters: hunt, from: chase, why: [trail_cold], between: [3.9, 4.1]}
  - {who: s, event: cue, name: groan, between: [3.9, 4.1]}
  - {who: s, t: 12, state: hunt, near: [23, 5], within: 0}
