seconds: 45
map_file: ../../../config/maps/manor.tmx
brains:
  one_chest:
    include: escape_the_manor
    fragments:
      hide_the_fuse:
        - confiscate: fuse
        - {pick: target, from: containers, where: {named: Shed chest}}
        - {give: fuse, to: it}
world: {rules: one_chest}
players: [{name: ada, at: [8, 51], invulnerable: true}, {name: bo, at: [41, 45], invulnerable: true}]
script:
  - {t: 1, who: ada, do: harvest, item: fuse}
  - {t: 3, who: ada, do: leave}
  - {t: 20, who: ada, do: join}
  - {t: 40, who: ada, do: leave}
expect:
  - {who: world, enters: start_the_generator, t: 1}
  - {who: ada, t: 39, has: {fuse: 1}}
  - {event: rule, rule: fuse_lost, between: [40, 40.5]}
  - {objective: Find the fuse, total: {fuse: 1}}
  - {who: ada, event: item, item: fuse, count: -1, cause: rule}
