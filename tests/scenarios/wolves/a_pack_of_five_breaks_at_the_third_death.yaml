# Each death costs the survivors 150 / 5 morale, down to 0. They flee under 35.
seeds: 5
seconds: 6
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
  - {name: w4, kind: wolf, group: pack, at: [2, 4]}
  - {name: w5, kind: wolf, group: pack, at: [4, 2]}
players:
  - {name: p, at: [6, 4], invulnerable: true}
script:
  - {t: 2, who: w1, do: damage, amount: 40, by: p}
  - {t: 3, who: w2, do: damage, amount: 40, by: p}
  - {t: 4, who: w3, do: damage, amount: 40, by: p}
  - {t: 5, who: w4, do: damage, amount: 40, by: p}
expect:
  - {who: wolf, t: 1.9, morale: 100}
  - {who: wolf, t: 2.5, morale: 70}
  - {who: wolf, t: 3.5, morale: 40}
  - {who: wolf, t: 4.5, morale: 10}
  - {who: wolf, t: 5.5, morale: 0}
  - {who: wolf, never: flee, between: [0, 3.95]}
  - {who: wolf, t: 4.5, state: flee}
