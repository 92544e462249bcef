# One who hid unseen is passed by.
seconds: 14
seeds: 3
map: |
  ################
  #..H...........#
  ################
  #..H...........#
  ################
creatures:
  - {name: witness, kind: soldier, at: [10, 1], facing: west}
  - {name: other, kind: soldier, at: [10, 3]}
players:
  - {name: p, at: [3, 1], invulnerable: true}
  - {name: q, at: [3, 3], invulnerable: true}
script:
  - {t: 1, who: q, do: hide}
  - {t: 2, who: p, do: hide}
  - {t: 2, who: other, do: damage, amount: 1, by: q}
expect:
  - {who: p, enters: alive, from: hidden, between: [4, 6]}
  - {who: witness, enters: combat, from: investigate, between: [4, 6.5]}
  - {who: other, between: [3, 10], state: investigate, near: [3, 3]}
  - {who: q, always: [1.1, 14], state: hidden}
