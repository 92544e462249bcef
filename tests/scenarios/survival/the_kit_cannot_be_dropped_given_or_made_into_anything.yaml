seconds: 6
items:
  lead: {recipe: {needs: {ammo: 2}}}
players:
  - {name: p, at: [5, 1], items: {ammo: 3}}
  - {name: q, at: [6, 1]}
script:
  - {t: 1, who: p, do: craft, item: lead}
  - {t: 2, who: p, do: craft, item: lead}
  - {t: 3, who: p, do: give, item: ammo, count: 20}
  - {t: 4, who: p, do: give, item: ammo}
  - {t: 5, who: p, do: drop, item: pistol}
expect:
  - {who: p, event: act, outcome: lent, times: 3}
  - {who: p, has: {lead: 1, ammo: 24, pistol: 1}}
  - {who: q, has: {ammo: 25}}
  - {corpses: 0}
map: |
  ##############
  #.F..........#
  #............#
  ##############
