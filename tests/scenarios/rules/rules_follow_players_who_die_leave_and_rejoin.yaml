seconds: 9
map: |
  ##########
  #........#
  #........#
  ##########
brains:
  toll:
    player: {flags: [visits]}
    reactions:
      - {name: in, when: {entered: hall}, then: {add: 1, to: player.visits}}
      - {name: out, when: {exited: hall}, then: {announce: "{player} is out."}}
      - {name: rich, when: [joined, {has: hide, count: 2}], then: {announce: "{player} is rich."}}
    states:
      open:
        transitions:
          - {name: empty, when: {not: {is: players}}, then: [confiscate: hide, reset_world], to: shut}
      shut: {}
world:
  rules: toll
  respawn_seconds: 0
  player_spawns: [[1, 1]]
  objects: [{class: zone, name: hall, at: [6, 1], to: [8, 2]}]
players:
  - {name: ada, at: [7, 1], items: {hide: 2}}
  - {name: bo, at: [7, 2], items: {hide: 1}}
script:
  - {t: 1, who: ada, do: leave}
  - {t: 2, who: ada, do: join}
  - {t: 3, who: bo, do: damage, amount: 1000}
  - {t: 4, who: bo, do: leave}
  - {t: 5, who: bo, do: join}
  - {t: 6, who: player, do: leave}
  - {t: 7, who: player, do: join}
  - {t: 8, who: ada, do: walk, to: [3, 1]}
expect:
  - {event: rule, rule: out, player: ada, t: 1}
  - {event: rule, rule: rich, player: ada, t: 2}
  - {event: rule, rule: rich, player: bo, times: 0}
  - {who: ada, t: 2, near: [7, 1], flags: {visits: 2}}
  - {event: rule, rule: out, player: bo, t: 3}
  - {who: bo, t: 5, alive: false}
  - {event: rule, rule: empty, between: [6, 6.25]}
  - {who: player, t: 7, how_many: 2, near: [1, 1], health: 100, has: {hide: 0, knife: 1}}
  - {who: ada, t: 9, near: [3, 1]}
