seconds: 60
world_file: ../worlds/island.yaml
world: {day_seconds: 0}
players: [{name: ada}]
script:
  - {t: 1, who: ada, do: walk, to: [32, 18]}
  - {t: 7, who: ada, do: harvest, item: driftwood}
  - {t: 8, who: ada, do: leave}
  - {t: 20, who: ada, do: join}
  - {t: 25, who: ada, do: leave}
  - {t: 55, who: ada, do: join}
expect:
  - {who: ada, t: 21, near: [32, 18], has: {driftwood: 2}}
  - {event: rule, rule: deserted, times: 1, between: [45, 46]}
  - {event: rule, rule: begin, between: [1, 60], times: 1}
  - {who: ada, t: 56, near: [22, 19], within: 2.5, has: {driftwood: 0}}
