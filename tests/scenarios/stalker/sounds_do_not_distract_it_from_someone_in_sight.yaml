seconds: 5
map: |
  ################
  #..............#
  #..............#
  #..............#
  ################
creatures:
  - {name: s, kind: stalker, at: [3, 2]}
players:
  - {name: p, at: [12, 2]}
script:
  - {t: 0.3, do: sound, to: [1, 1], carries: 30, every: 0.2, until: 5}
expect:
  - {who: s, never: hunt}
  - {who: s, enters: grab}
