# Two sightings of 0.6 s do not add up to a chase.
seconds: 8
map: |
  ################
  #..............#
  #..............#
  #..............#
  ##############.#
  #..............#
  ################
creatures:
  - {name: s, kind: stalker, at: [1, 2]}
players:
  - {name: p, at: [1, 5]}
script:
  - {t: 1, who: p, do: teleport, to: [10, 2]}
  - {t: 1.6, who: p, do: teleport, to: [1, 5]}
  - {t: 1.8, who: p, do: teleport, to: [11, 1]}
  - {t: 2.4, who: p, do: teleport, to: [1, 5]}
expect:
  - {who: s, enters: hunt, from: notice, between: [1.6, 1.7]}
  - {who: s, enters: notice, from: hunt, between: [1.8, 1.9]}
  - {who: s, enters: hunt, from: notice, between: [2.4, 2.5]}
  - {who: s, event: cue, name: groan, times: 2}
  - {who: s, never: chase}
  - {who: s, t: 8, near: [11, 1], within: 0}
