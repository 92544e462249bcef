# A shot spends one round. With none left the pistol does nothing, and it cannot be hurried.
seconds: 6
map: |
  ########
  #......#
  ########
players:
  - {name: p, at: [1, 1], items: {ammo: -1000}}
  - {name: q, at: [2, 1]}
script:
  - {t: 1, who: [p, q], do: shoot}
  - {t: 1.05, who: q, do: shoot}
expect:
  - {who: p, event: act, outcome: no_ammo}
  - {who: p, event: shot, times: 0}
  - {who: q, event: shot, times: 1}
  - {who: q, event: item, item: ammo, count: -1, cause: spent, times: 1}
  - {who: q, t: 1.05, event: act, outcome: too_soon}
