# The stalker walks by. A wolf bites, and a soldier and a player fire at, someone who stands on the
# closet, and a bear's swipe sweeps it.
seconds: 20
seeds: 5
world: {players_hurt_players: true}
map: |
  #################
  #...............#
  #.......H.......#
  #...............#
  #################
creatures:
  - {name: s, kind: stalker, at: [3, 2], facing: west, route: [[1, 2], [15, 2]], with: {hunts: [players]}}
  - {name: w, kind: wolf, at: [12, 3], with: {hunts: [players], fears: [], health: 30000}}
  - {name: b, kind: bear, at: [12, 1], with: {hunts: [players], health: 30000, attack.knockback_cells: 0}}
  - {name: g, kind: soldier, at: [14, 2], facing: west, with: {hunts: [players], health: 30000}}
players:
  - {name: hider, at: [8, 2]}
  - {name: bait, at: [8, 2], invulnerable: true}
  - {name: rival, at: [7, 2], invulnerable: true}
script:
  - {t: 0, who: [s, w, b, g], do: freeze}
  - {t: 0.1, who: hider, do: hide}
  - {t: 0.2, who: rival, do: strike, to: [8, 2]}
  - {t: 0.8, who: rival, do: shoot, to: [8, 2]}
  - {t: 1, who: rival, do: leave}
  - {t: 1, who: [w, b, g], do: thaw}
  - {t: 10, who: bait, do: leave}
  - {t: 10, who: s, do: thaw}
expect:
  - {who: hider, always: [0.1, 20], state: hidden, health: 100}
  - {who: hider, event: hit, times: 0}
  - {who: [s, w, b, g], how_many: 0, always: true, target: hider}
  - {who: bait, event: hit, by: rival, times: 2}
  - {who: bait, event: hit, by: w}
  - {who: bait, event: hit, by: b}
  - {who: bait, event: hit, by: g}
  - {who: s, between: [10, 20], near: [8, 2], within: 1.5}
