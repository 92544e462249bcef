# Fed players mend, hungry ones do not, and starving ones lose a point of health a second.
seconds: 1010
world: {hunger: true}
players: [{name: p, at: [8, 1]}]
script:
  - {t: 0, who: p, do: damage, amount: 20}
  - {t: 500, who: p, do: damage, amount: 20}
expect:
  - {who: p, t: 40, health: [89.5, 90.5]}
  - {who: p, t: 450, hunger: [0.48, 0.52], health: 100}
  - {who: p, t: 890, health: 80}
  - {who: p, t: 950, hunger: 1, health: [35, 45]}
  - {who: p, event: corpse, between: [980, 1000]}
map: |
  ##############
  #.F..........#
  #............#
  ##############
