# A respawn needs the wait that the world sets. It gives full health and the kit, and leaves the corpse.
seconds: 10
world: {respawn_seconds: 3}
map: |
  ############
  #..........#
  #..........#
  #..........#
  ############
players:
  - {name: p, at: [2, 1], items: {hide: 1}}
script:
  - {t: 1, who: p, do: damage, amount: 100}
  - {t: 2, who: p, do: respawn}
  - {t: 5, who: p, do: respawn}
  - {t: 5, who: p, do: walk, to: [10, 3]}
expect:
  - {who: p, t: 2, event: act, outcome: too_soon}
  - {who: p, always: [1, 4.95], alive: false}
  - {who: p, t: 5, event: spawn}
  - {who: p, t: 5, health: 100, stamina: 1, has: {knife: 1, pistol: 1, hide: 0}}
  - {who: p, corpse_has: {hide: 1}}
  - {who: p, near: [10, 3]}
