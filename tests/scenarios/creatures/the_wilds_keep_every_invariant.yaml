# Five minutes of the shipped world, with players crossing it. Nobody gets stuck, and the wolves
# eat.
seconds: 300
world: {replace_seconds: 90}
map_file: ../../../config/maps/wilds.tmx
players:
  - {name: p, invulnerable: true}
  - {name: q, invulnerable: true}
script:
  - {t: 0, every: 120, who: p, do: walk, to: [50, 125]}
  - {t: 60, every: 120, who: p, do: walk, to: [105, 60]}
  - {t: 0, every: 120, who: q, do: sprint, to: [180, 110]}
  - {t: 60, every: 120, who: q, do: sneak, to: [105, 165]}
expect:
  - {who: [wolf, deer, bear], always: true, where: {not_state: attack}, still_for: {under: 30}}
  - {who: deer, event: corpse, by: wolf, how_many: {at_least: 1}}
