# However often a player dies beside a friend, no kit is left to take. Ammunition that they had
# found is.
seconds: 30
map: |
  ####
  #..#
  ####
players:
  - {name: p, at: [1, 1], items: {ammo: 2}}
  - {name: friend, at: [2, 1], items: {knife: -1, pistol: -1, ammo: -1000}}
script:
  - {t: 1, every: 5, who: p, do: damage, amount: 100}
  - {t: 5, every: 5, who: p, do: respawn}
  - {t: 1, every: 0.5, who: friend, do: harvest}
expect:
  - {who: p, event: corpse, times: 6}
  - {who: p, event: corpse, items: {knife: 0, pistol: 0, ammo: 0}, times: 5}
  - {who: friend, has: {knife: 0, pistol: 0, ammo: 2}}
  - {who: p, has: {knife: 1, pistol: 1}}
  - {always: true, total: {knife: [0, 1], pistol: [0, 1]}}
