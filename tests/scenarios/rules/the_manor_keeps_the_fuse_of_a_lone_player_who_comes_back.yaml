seconds: 50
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
players: [{name: ada, at: [8, 51], invulnerable: true}]
script:
  - {t: 1, who: ada, do: harvest, item: fuse}
  - {t: 3, who: ada, do: leave}
  - {t: 45, who: ada, do: join}
expect:
  - {event: rule, rule: fuse_lost, times: 0}
  - {who: ada, has: {fuse: 1}}
  - {objective: Take the fuse, total: {fuse: 1}}
