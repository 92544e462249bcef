seconds: 20
kinds:
  larder: {extends: chest, loot: {raw_meat: 2}}
world:
  rot_seconds: 5
  objects: [{class: container, kind: larder, at: [3, 2]}]
players: [{name: p, at: [2, 2]}]
script:
  - {t: 10, who: p, do: harvest, every: 1}
  - {t: 15, who: p, do: walk, to: [3, 2]}
expect:
  - {t: 9, total: {raw_meat: 2}}
  - {who: p, t: 10, has: {raw_meat: 1}}
  - {who: p, has: {raw_meat: 2}, distance: {at_least: 0.75}, from: [3, 2]}
  - {corpses: 1}
map: |
  ################
  #.......#......#
  #.......+......#
  #.......#......#
  ################
