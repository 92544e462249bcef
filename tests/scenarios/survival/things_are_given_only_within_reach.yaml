seconds: 4
players:
  - {name: p, at: [5, 1], items: {hide: 3}}
  - {name: near, at: [6, 1]}
  - {name: far, at: [11, 1]}
script:
  - {t: 1, who: p, do: give, item: hide}
  - {t: 2, who: p, do: give, item: hide, target: far}
  - {t: 3, who: p, do: give, item: hide, target: near, count: 9}
expect:
  - {who: near, t: 1, has: {hide: 1}}
  - {who: p, t: 2, event: act, outcome: too_far}
  - {who: near, has: {hide: 3}}
  - {who: [p, far], has: {hide: 0}}
map: |
  ##############
  #.F..........#
  #............#
  ##############
