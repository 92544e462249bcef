# A point of damage costs a bear 0.4 morale, so it takes over 162 of its 200 health to break it.
seeds: 5
seconds: 6
map: |
  ############
  #..........#
  #..........#
  #..........#
  #..........#
  #..........#
  #..........#
  #..........#
  ############
creatures:
  - {name: b, kind: bear, at: [4, 4]}
players:
  - {name: p, at: [6, 4], invulnerable: true}
script:
  - {t: 1, who: b, do: damage, amount: 100, by: p}
  - {t: 2, who: b, do: damage, amount: 62, by: p}
  - {t: 5, who: b, do: damage, amount: 1, by: p}
expect:
  - {who: b, t: 1.5, morale: [59.9, 60.1]}
  - {who: b, t: 4.9, morale: [35.1, 35.3]}
  - {who: b, never: flee, between: [0, 4.95]}
  - {who: b, enters: flee, between: [5, 5.5]}
