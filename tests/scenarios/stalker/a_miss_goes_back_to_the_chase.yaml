seconds: 5
map: |
  ################
  #..............#
  #..............#
  #..............#
  ################
creatures:
  - {name: s, kind: stalker, at: [2, 2]}
players:
  - {name: p, at: [3, 2]}
script:
  - {when: {who: s, state: attack}, who: p, do: sprint, to: [14, 2], until: 1.1}
expect:
  - {who: s, enters: chase, from: attack, between: [1.2, 1.4]}
  - {who: p, event: hit, between: [0, 2.5], times: 0}
  - {who: s, enters: grab, between: [2.5, 5]}
  - {who: s, event: cue, name: sting, times: 1}
