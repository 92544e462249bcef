generate: {seed: 3, width: 48, height: 32, walls: 8%, water: 4%}
player_spawns: [{area: [[2, 2], [20, 20]], facing: south}]
spawners:
  - {kind: wolf, count: 2, area: [[20, 10], [40, 30]], when: night}
  - {kind: deer, when: day}
