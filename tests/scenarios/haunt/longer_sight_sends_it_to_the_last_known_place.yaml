# It sees the player at one place, and on its way there at another.
seconds: 7
map: |
  ###############
  #.............#
  #.............#
  #.............#
  #.............#
  #.............#
  ###############
  #.............#
  ###############
creatures:
  - {name: h, kind: haunt, at: [1, 1]}
players:
  - {name: p, at: [1, 7]}
script:
  - {t: 1, who: p, do: teleport, to: [10, 1]}
  - {t: 1.8, who: p, do: teleport, to: [1, 7]}
  - {t: 3, who: p, do: teleport, to: [8, 4]}
  - {t: 3.3, who: p, do: teleport, to: [1, 7]}
expect:
  - {who: h, enters: noise, from: idle, between: [1.6, 1.7]}
  - {who: h, event: cue, name: groan, between: [1.6, 1.7]}
  - {who: h, always: [1.8, 2.95], mood: suspicious, heading: east, speed: [1.9, 2.1]}
  - {who: h, between: [5.5, 6.1], state: noise, near: [8, 4], within: 0.15}
  - {who: h, enters: suspicious, from: noise, between: [5.6, 6.1]}
  - {who: h, never: chase}
