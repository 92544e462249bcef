# The only spot is too near the player. It fights for as long as they stay, and hides once they have
# gone.
seconds: 27
seeds: 10
map: |
  ##############
  #............#
  #..........m.#
  #............#
  ##############
creatures: [{name: m, kind: mimic, at: [1, 2]}]
players: [{name: p, at: [7, 2], invulnerable: true}]
script:
  - {t: 20, who: p, do: leave}
expect:
  - {who: m, never: disguised, between: [0, 20]}
  - {who: p, event: hit, by: m, between: [0, 5]}
  - {who: p, event: hit, by: m, between: [16, 20]}
  - {who: m, state: disguised, near: [11, 2], within: 0}
