seconds: 460
world: {hunger: true}
players: [{name: p, at: [10, 1], items: {raw_meat: 2}}]
script:
  - {t: 1, who: p, do: craft, item: cooked_meat}
  - {t: 2, who: p, do: walk, to: [3, 1]}
  - {t: 6, who: p, do: craft, item: cooked_meat}
  - {t: 455, who: p, do: eat, item: cooked_meat}
  - {t: 456, who: p, do: eat, item: raw_meat}
  - {t: 457, who: p, do: eat, item: raw_meat}
  - {t: 458, who: p, do: eat, item: knife}
expect:
  - {who: p, t: 1, event: act, outcome: no_station}
  - {who: p, t: 5, has: {raw_meat: 2, cooked_meat: 0}}
  - {who: p, t: 6, has: {raw_meat: 1, cooked_meat: 1}}
  - {who: p, t: 455, hunger: [0.08, 0.12], has: {cooked_meat: 0}}
  - {who: p, t: 456, hunger: {under: 0.02}, health: [95, 95.5]}
  - {who: p, t: 457, event: act, outcome: gone}
  - {who: p, t: 458, event: act, outcome: unusable}
map: |
  ##############
  #.F..........#
  #............#
  ##############
