# It is fighting one player when another hits it in the back.
seconds: 5
seeds: 5
map: |
  ######################
  #....................#
  #....................#
  #....................#
  ######################
creatures: [{name: s, kind: soldier, at: [13, 2], facing: west}]
players:
  - {name: p, at: [2, 2], invulnerable: true}
  - {name: q, at: [18, 2], invulnerable: true}
script:
  - {t: 3, who: q, do: shoot, target: s}
expect:
  - {who: s, always: [1.3, 2.95], target: p}
  - {who: s, always: [3.7, 5], target: q, faces: q}
