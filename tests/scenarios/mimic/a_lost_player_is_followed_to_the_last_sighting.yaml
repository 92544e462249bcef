# It goes to where it last saw them, not to where they are, and then hides again.
seconds: 12
seeds: 3
map: |
  ##################################
  #.m...........................#..#
  #.............................#..#
  #.............................#..#
  #.............................#..#
  #.m...........................#..#
  ##################################
creatures: [{name: m, kind: mimic, at: [2, 1]}]
players: [{name: p, at: [32, 1]}]
script:
  - {t: 1, who: p, do: teleport, to: [13, 1]}
  - {t: 1.5, who: m, do: damage, amount: 1, by: p}
  - {t: 2.5, who: p, do: teleport, to: [32, 5]}
expect:
  - {who: m, always: [2.1, 4.1], state: chase}
  - {who: m, between: [4, 4.4], near: [13, 1], within: 0.1}
  - {who: m, always: true, x: {under: 13.6}}
  - {who: m, enters: seek_spot, from: chase, between: [4.1, 4.4]}
  - {who: m, state: disguised, near: [2, 5], within: 0}
