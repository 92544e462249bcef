# A wolf that hears a player behind a closed door stays on its own side until the player opens it.
seeds: 3
seconds: 14
map: |
  ############
  #.....+....#
  ############
creatures:
  - {name: w, kind: wolf, at: [3, 1]}
players:
  - {name: p, at: [8, 1], invulnerable: true}
script:
  - {t: 0, every: 2, until: 8, who: p, do: shoot}
  - {t: 10, who: p, do: use}
expect:
  - {who: w, always: [0, 10], x: {under: 6}}
  - {who: w, event: door, times: 0}
  - {who: p, event: hit, by: w, between: [10, 14]}
