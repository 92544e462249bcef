# The player hides in plain sight, and is safe even so.
seconds: 20
seeds: 5
map: |
  ##############
  #............#
  #.........H..#
  #............#
  #............#
  #............#
  ##############
  #............#
  ##############
creatures:
  - {name: h, kind: haunt, at: [1, 2]}
  - {name: other, kind: haunt, at: [1, 7]}
players:
  - {name: p, at: [10, 2]}
  - {name: q, at: [11, 7], invulnerable: true}
script:
  - {t: 2, who: p, do: hide}
expect:
  - {who: h, enters: suspicious, from: chase, between: [2, 2.05]}
  - {who: h, never: [noise, chase, unconscious], between: [2.1, 20]}
  - {who: other, always: [1.75, 3.2], state: chase, target: q}
  - {who: p, health: 100}
