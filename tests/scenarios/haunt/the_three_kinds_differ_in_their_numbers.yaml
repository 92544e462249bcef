# Each has a player 13 cells ahead, who then comes to 6.
seconds: 8
map: |
  #################
  #...............#
  #################
  #...............#
  #################
  #...............#
  #################
creatures:
  - {kind: haunt, at: [1, 1]}
  - {kind: watcher, at: [1, 3]}
  - {kind: wisp, at: [1, 5]}
players:
  - {name: p, at: [14, 1]}
  - {name: q, at: [14, 3]}
  - {name: r, at: [14, 5]}
script:
  - {t: 2, who: p, do: teleport, to: [7, 1]}
  - {t: 2, who: r, do: teleport, to: [7, 5]}
expect:
  - {who: watcher, enters: noise, between: [0.4, 0.5]}
  - {who: [haunt, wisp], enters: noise, between: [2.6, 2.7]}
  - {who: haunt, t: 3.2, speed: [1.9, 2.1]}
  - {who: wisp, t: 3.2, speed: [2.9, 3.1]}
  - {who: p, event: hit, amount: 25}
  - {who: r, event: hit, amount: 15}
