# A dead player's inventory stays in a corpse like any other, and the dead cannot act.
seconds: 6
map: |
  ########
  #......#
  ########
players:
  - {name: p, at: [2, 1], items: {raw_meat: 3, hide: 1}}
  - {name: q, at: [3, 1]}
script:
  - {t: 1, who: p, do: damage, amount: 99}
  - {t: 2, who: p, do: damage, amount: 1}
  - {t: 3, who: p, do: harvest}
  - {t: 3, who: p, do: walk, to: [6, 1]}
  - {t: 4, who: q, do: harvest, item: hide}
expect:
  - {who: p, t: 1.9, health: 1, alive: true}
  - {who: p, t: 2, event: corpse, x: 2.5, y: 1.5, items: {raw_meat: 3, hide: 1}}
  - {who: p, t: 3, event: act, outcome: dead}
  - {who: p, alive: false, health: 0, near: [2, 1], has: {raw_meat: 0, hide: 0}}
  - {who: p, corpse_has: {raw_meat: 3, hide: 0}}
  - {who: q, has: {hide: 1}}
