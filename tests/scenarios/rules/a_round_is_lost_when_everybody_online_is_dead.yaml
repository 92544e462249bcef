seconds: 6
map: |
  ######
  #....#
  ######
brains:
  last_stand:
    world: {flags: [losses]}
    player: {flags: [kills]}
    reactions:
      - {when: {died: deer}, then: {add: 1, to: player.kills}}
    states:
      standing:
        transitions:
          - when: [is: players, not: {is: {players: {not: {gone: player}}}}]
            then: {add: 1, to: world.losses}
            to: fallen
      fallen:
        transitions:
          - {when: {after: 1}, then: reset_world, to: standing}
world: {rules: last_stand}
creatures: [{name: d, kind: deer, at: [4, 1]}]
players: [{name: ada}, {name: bo}]
script:
  - {t: 0.5, who: d, do: damage, amount: 1000}
  - {t: 1, who: ada, do: damage, amount: 1000}
  - {t: 2, who: bo, do: damage, amount: 1000}
  - {t: 4, who: player, do: leave}
expect:
  - {who: player, t: 0.9, flags: {kills: 0}}  # Nobody killed the deer.
  - {who: world, never: fallen, between: [0, 1.95]}
  - {who: world, t: 2, state: fallen}
  - {who: player, t: 3.5, how_many: 2, alive: true, has: {knife: 1}}
  - {who: world, t: 6, state: standing, flags: {losses: 1}}
