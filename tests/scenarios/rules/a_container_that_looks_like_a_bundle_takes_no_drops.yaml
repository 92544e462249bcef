seconds: 10
world:
  rot_seconds: 5
  objects: [{class: container, kind: bundle, at: [2, 2]}]
players: [{name: p, at: [2, 2], items: {hide: 1}}]
script:
  - {t: 1, who: p, do: drop, item: hide}
expect:
  - {t: 2, corpses: 2, total: {hide: 1}}
  - {corpses: 1, total: {hide: 0}}
map: |
  #####
  #...#
  #...#
  #...#
  #####
