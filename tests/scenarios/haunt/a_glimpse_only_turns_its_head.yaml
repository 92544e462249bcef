# Glimpses of 0.5 s, 45 degrees off its line, do not add up. One haunt stands, and one walks on.
seconds: 5
map: |
  ################
  #..............#
  #..............#
  #..............#
  #..............#
  #..............#
  ################
  #..............#
  #..............#
  #..............#
  #..............#
  #..............#
  ################
creatures:
  - {name: h, kind: haunt, at: [4, 1]}
  - {name: walker, kind: haunt, at: [3, 7], route: [[3, 7], [14, 7]]}
players:
  - {name: p, at: [1, 1]}
  - {name: q, at: [1, 11]}
script:
  - {t: 1, who: p, do: teleport, to: [8, 5]}
  - {t: 1, who: q, do: teleport, to: [10, 11]}
  - {t: 1.5, who: p, do: teleport, to: [1, 1]}
  - {t: 1.5, who: q, do: teleport, to: [1, 11]}
  - {t: 1.8, who: p, do: teleport, to: [8, 5]}
  - {t: 2.3, who: p, do: teleport, to: [1, 1]}
expect:
  - {who: haunt, always: [1.1, 1.9], facing: south_east, mood: calm}
  - {who: haunt, always: [3, 5], facing: east}
  - {who: h, always: true, state: idle, travelled: 0}
  - {who: walker, always: [0.1, 5], state: patrol, heading: east}
