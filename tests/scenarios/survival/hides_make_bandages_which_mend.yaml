# With no item named, a player uses what does the most good, and nothing when they need nothing.
seconds: 8
players: [{name: p, at: [10, 1], items: {hide: 1, medkit: 1}}]
script:
  - {t: 1, who: p, do: craft, item: bandage}
  - {t: 2, who: p, do: craft, item: bandage}
  - {t: 3, who: p, do: eat}
  - {t: 4, who: p, do: damage, amount: 15}
  - {t: 5, who: p, do: eat}
  - {t: 6, who: p, do: damage, amount: 90}
  - {t: 7, who: p, do: eat}
  - {t: 8, who: p, do: eat}
expect:
  - {who: p, t: 1, has: {hide: 0, bandage: 2}}
  - {who: p, t: 2, event: act, outcome: lacking}
  - {who: p, t: 3, event: act, outcome: no_need}
  - {who: p, t: 5, health: 100, has: {bandage: 1, medkit: 1}}
  - {who: p, t: 7, health: 70, has: {bandage: 1, medkit: 0}}
  - {who: p, t: 8, health: 90, has: {bandage: 0}}
map: |
  ##############
  #.F..........#
  #............#
  ##############
