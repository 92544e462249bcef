seconds: 3
creatures: [{name: s, kind: soldier, at: [9, 1]}]
players: [{name: p, at: [8, 1]}]
script:
  - {t: 0, who: s, do: damage, amount: 100}
  - {t: 1, who: p, do: harvest, every: 0.5}
expect:
  - {who: p, has: {medkit: 1, ammo: [30, 36]}}
map: |
  ##############
  #.F..........#
  #............#
  ##############
