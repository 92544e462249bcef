# Each death costs the survivors 150 / 3 morale, down to 0. They flee under 35.
seeds: 5
seconds: 4
map: |
  ###########
  #.........#
  #.........#
  #.........#
  #.........#
  #.........#
  #.........#
  #.........#
  ###########
creatures:
  - {name: w1, kind: wolf, group: pack, at: [3, 3]}
  - {name: w2, kind: wolf, group: pack, at: [4, 4]}
  - {name: w3, kind: wolf, group: pack, at: [3, 5]}
players:
  - {name: p, at: [6, 4], invulnerable: true}
script:
  - {t: 2, who: w1, do: damage, amount: 40, by: p}
  - {t: 3, who: w2, do: damage, amount: 40, by: p}
expect:
  - {who: wolf, t: 1.9, morale: 100}
  - {who: wolf, t: 2.5, morale: 50}
  - {who: wolf, t: 3.5, morale: 0}
  - {who: wolf, never: flee, between: [0, 2.95]}
  - {who: wolf, t: 3.5, state: flee}
