# A player who respawns is not chased for their last life's sake. The third chase goes on.
seconds: 8
world: {respawn_seconds: 0, player_spawns: [[1, 7]]}
map: |
  ##############
  #............#
  ##############
  #............#
  ##############
  #............#
  ##############
  #............#
  ##############
creatures:
  - {name: a, kind: haunt, at: [1, 1]}
  - {name: b, kind: haunt, at: [1, 3]}
  - {name: c, kind: haunt, at: [1, 5]}
players:
  - {name: p, at: [11, 1]}
  - {name: q, at: [11, 3]}
  - {name: r, at: [11, 5]}
script:
  - {t: 2, who: p, do: damage, amount: 100}
  - {t: 2.05, who: p, do: respawn}
  - {t: 2, who: q, do: leave}
expect:
  - {who: [a, b], enters: suspicious, from: chase, between: [2, 2.15]}
  - {who: [a, b], always: [2.15, 8], state: suspicious, target: none}
  - {who: p, t: 3, near: [1, 7]}
  - {who: c, always: [1.75, 3.2], state: chase, target: r}
