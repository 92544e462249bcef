seeds: 5
seconds: 105
world_file: ../worlds/island.yaml
players: [{name: ada}]
expect:
  - {who: "snuffer#1", enters: smother, between: [30, 45]}
  - {who: world, enters: dark, between: [45, 58]}  # Left alone, it would burn until 63 s.
  - {who: world, never: dawn}
  - {who: world, t: 60, state: dark, objective: gone out}
  - {t: 105, flags: {fuel: 40, nights: 0}, objective: Gather driftwood}
  - {who: snuffer, t: 105, how_many: 0}
