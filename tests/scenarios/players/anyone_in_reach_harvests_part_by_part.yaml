# A corpse is harvested a part at a time, by anyone in reach and not behind a wall. It goes when it
# is empty.
seconds: 8
map: |
  ############
  #..#.......#
  #..#.......#
  #..........#
  ############
creatures:
  - {name: d, kind: deer, at: [4, 1], with: {loot: {}}, items: {raw_meat: 2, hide: 1}}
players:
  - {name: p, at: [5, 1]}
  - {name: q, at: [5, 2]}
  - {name: far, at: [10, 1]}
  - {name: walled, at: [2, 1]}
script:
  - {t: 0, who: d, do: damage, amount: 100, by: p}
  - {t: 1, who: [far, walled], do: harvest, target: d}
  - {t: 2, who: p, do: harvest, item: raw_meat}
  - {t: 3, who: q, do: harvest, item: hide}
  - {t: 5, who: q, do: harvest}
  - {t: 7, who: p, do: harvest}
expect:
  - {who: [far, walled], event: act, outcome: too_far}
  - {who: d, t: 1, corpse_has: {raw_meat: 2, hide: 1}}
  - {who: d, t: 2, corpse_has: {raw_meat: 1, hide: 1}}
  - {who: d, t: 3, corpse_has: {raw_meat: 1, hide: 0}}
  - {who: d, t: 5, corpse: false, corpses: 0}
  - {who: p, t: 7, event: act, outcome: gone}
  - {who: p, has: {raw_meat: 1, hide: 0}}
  - {who: q, has: {raw_meat: 1, hide: 1}}
  - {always: true, total: {raw_meat: 2, hide: 1}}
