# The player comes back out of its sight.
seconds: 5
world: {player_spawns: [[18, 1]]}
map: |
  ####################
  #..................#
  ####################
creatures:
  - {name: h, kind: haunt, at: [10, 1], facing: west}
players:
  - {name: p, at: [1, 1]}
script:
  - {t: 2, who: p, do: respawn}
expect:
  - {who: h, t: 1.95, state: chase}
  - {who: h, enters: suspicious, from: chase, between: [2, 2.1]}
  - {who: p, health: 100, near: [18, 1]}
