# The second haunt loses sight for 0.5 s, which delays it by as much.
seconds: 3
map: |
  ##############
  #............#
  ##############
  #............#
  ##############
  #............#
  ##############
creatures:
  - {name: h, kind: haunt, at: [1, 1]}
  - {name: second, kind: haunt, at: [1, 3]}
players:
  - {name: p, at: [11, 1]}
  - {name: q, at: [11, 3]}
script:
  - {t: 1, who: q, do: teleport, to: [1, 5]}
  - {t: 1.5, who: q, do: teleport, to: [11, 3]}
expect:
  - {who: haunt, enters: noise, between: [0.6, 0.7]}
  - {who: h, enters: chase, from: noise, between: [1.6, 1.75]}
  - {who: h, event: cue, name: sting, between: [1.6, 1.75]}
  - {who: h, always: [1.85, 3], mood: hostile, target: p, speed: [3.8, 4.2]}
  - {who: second, enters: chase, from: noise, between: [2.1, 2.35]}
