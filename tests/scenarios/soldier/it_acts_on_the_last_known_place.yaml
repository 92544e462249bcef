# Each player is whisked behind a wall, a tick later than the one before. No soldier turns, shoots
# or walks toward where they really are.
seconds: 9
seeds: 10
map: |
  ##############################
  #..#.........................#
  ##############################
  #..#.........................#
  ##############################
  #..#.........................#
  ##############################
  #..#.........................#
  ##############################
creatures:
  - {kind: soldier, at: [8, 1], with: {fire.every: 0.05, gun.magazine: 200, search.places: 0}}
  - {kind: soldier, at: [8, 3], with: {fire.every: 0.05, gun.magazine: 200, search.places: 0}}
  - {kind: soldier, at: [8, 5], with: {fire.every: 0.05, gun.magazine: 200, search.places: 0}}
  - {kind: soldier, at: [8, 7], with: {fire.every: 0.05, gun.magazine: 200, search.places: 0}}
players:
  - {name: p1, at: [16, 1], invulnerable: true}
  - {name: p2, at: [16, 3], invulnerable: true}
  - {name: p3, at: [16, 5], invulnerable: true}
  - {name: p4, at: [16, 7], invulnerable: true}
script:
  - {t: 3.0, who: p1, do: teleport, to: [1, 1]}
  - {t: 3.05, who: p2, do: teleport, to: [1, 3]}
  - {t: 3.1, who: p3, do: teleport, to: [1, 5]}
  - {t: 3.15, who: p4, do: teleport, to: [1, 7]}
expect:
  - {who: soldier, always: [0, 5.5], facing: east}
  - {who: soldier, always: true, x: {at_least: 8.4}}
  - {who: soldier, event: shot, x: {under: 8}, times: 0}
  - {who: soldier, event: shot, between: [3.2, 3.9]}
  - {who: soldier, between: [5.5, 7.5], state: investigate, x: 16.5}
