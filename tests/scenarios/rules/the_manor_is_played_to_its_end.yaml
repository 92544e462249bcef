# Ada searches every chest while Bo waits. The stalker is frozen, or it would hold them for ever.
seeds: 4
seconds: 400
map_file: ../../../config/maps/manor.tmx
world: {rules: escape_the_manor, hour: 0}
players:
  - {name: ada, at: [39, 45], invulnerable: true}
  - {name: bo, at: [41, 45], invulnerable: true}
script:
  - {t: 0.5, who: stalker, do: freeze}
  - {t: 1, who: bo, do: walk, to: [63, 17], open_doors: true}
  - {t: 30, who: bo, do: use}
  - {t: 31, who: bo, do: walk, to: [41, 45], open_doors: true}
  - {t: 1, who: ada, do: harvest, item: fuse, every: 0.5, until: 270}
  - {t: 1, who: ada, do: walk, to: [62, 42], open_doors: true}
  - {t: 46, who: ada, do: walk, to: [53, 14], open_doors: true}
  - {t: 91, who: ada, do: walk, to: [24, 12], open_doors: true}
  - {t: 136, who: ada, do: walk, to: [15, 10], open_doors: true}
  - {t: 181, who: ada, do: walk, to: [15, 33], open_doors: true}
  - {t: 226, who: ada, do: walk, to: [8, 51], open_doors: true}
  - {t: 271, who: ada, do: walk, to: [63, 17], open_doors: true}
  - {t: 315, who: ada, do: use}
  - {t: 316, who: ada, do: walk, to: [58, 10]}
  - {t: 325, who: ada, do: use}
  - {t: 326, who: ada, do: walk, to: [39, 1], open_doors: true}
  - {t: 355, who: bo, do: walk, to: [40, 1], open_doors: true}
expect:
  - {t: 0, objective: Find the fuse, total: {fuse: 1}}
  - {who: bo, t: 30, event: act, outcome: locked}
  - {event: announce, text: ada has found the fuse, between: [1, 270], times: 1}
  - {who: ada, t: 270, has: {fuse: 1}}
  - {who: ada, event: door, did: unlock, between: [271, 325]}
  - {event: rule, rule: power_on, player: ada, why: [used Generator], t: 325}
  - {t: 326, objective: Get everyone out, total: {fuse: 0}}
  - {who: ada, t: 354, near: [39, 1]}
  - {who: world, enters: escaped, between: [0, 355], times: 0}
  - {who: world, enters: escaped, between: [355, 390]}
  - {flags: {escapes: 1}, objective: Find the fuse, total: {fuse: 1}}
  - {who: [ada, bo], flags: {escapes: 1}, y: [43, 48], has: {fuse: 0}}
  - {event: door, did: lock, x: 63.5, y: 16.5, between: [360, 400]}
  - {who: stalker, how_many: 1, frozen: false}
