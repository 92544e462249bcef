seconds: 6
players:
  - {name: p, at: [8, 1], items: {raw_meat: 3, hide: 1}}
  - {name: q, at: [9, 1]}
script:
  - {t: 1, who: p, do: drop, item: raw_meat, count: 2}
  - {t: 2, who: p, do: drop, item: hide, count: 5}
  - {t: 3, who: q, do: harvest, every: 0.5}
expect:
  - {who: p, t: 2, has: {raw_meat: 1, hide: 0}}
  - {t: 2, corpses: 1, total: {raw_meat: 3, hide: 1}}
  - {who: q, has: {raw_meat: 2, hide: 1}}
  - {corpses: 0}
map: |
  ##############
  #.F..........#
  #............#
  ##############
