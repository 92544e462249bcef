# These soldiers call out while they rank first. The two change places, and later the first dies.
seconds: 13
map: |
  ################
  #..............#
  #..............#
  #..............#
  ################
brains:
  caller:
    include: [soldier]
    reactions:
      - {from: [combat], when: {is: rank, at_most: 1}, then: {cue: first}}
kinds:
  caller: {extends: soldier, brain: caller}
creatures:
  - {name: a, kind: caller, group: s, at: [6, 1], facing: west}
  - {name: b, kind: caller, group: s, at: [11, 3], facing: west}
players: [{name: p, at: [1, 2], invulnerable: true}]
script:
  - {t: 6, who: a, do: teleport, to: [14, 1]}
  - {t: 12, who: b, do: damage, amount: 100}
expect:
  - {who: b, event: cue, name: first, between: [0, 9.95], times: 0}
  - {who: a, event: cue, name: first, between: [9.4, 9.95]}
  - {who: b, event: cue, name: first, between: [10, 11]}
  - {who: a, event: cue, name: first, between: [10.6, 11.95], times: 0}
  - {who: a, event: cue, name: first, between: [12, 12.1]}
