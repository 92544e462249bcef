seconds: 3
map: |
  ################
  #..............#
  #..............#
  #..............#
  #..............#
  #..............#
  #..............#
  #..............#
  ################
creatures:
  - {name: s, kind: stalker, at: [3, 1], route: [[3, 1], [14, 1]]}
players:
  - {name: p, at: [1, 7]}
script:
  - {t: 1, who: p, do: teleport, to: [11, 7]}
expect:
  - {who: s, enters: notice, from: patrol, between: [1, 1.1]}
  - {who: s, always: [1.35, 1.75], state: notice, mood: suspicious, target: p, speed: 0, faces: p}
  - {who: s, enters: chase, from: notice, between: [1.8, 1.9]}
  - {who: s, event: cue, name: sting, between: [1.8, 1.9], times: 1}
  - {who: s, always: [2.1, 3], mood: hostile, speed: [4.2, 4.8]}
