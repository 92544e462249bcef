# The player ducks behind low cover, so the place never looks empty.
seconds: 15
seeds: 5
map: |
  ##################
  #...........=....#
  ##################
creatures: [{name: s, kind: soldier, at: [2, 1]}]
players: [{name: p, at: [13, 1], invulnerable: true}]
script:
  - {t: 3, who: p, do: sneak, to: [13, 1]}
expect:
  - {who: s, always: [1.3, 10.4], state: combat}
  - {who: s, enters: investigate, between: [10.45, 11.05]}
  - {who: s, between: [11, 15], near: [11, 1]}
