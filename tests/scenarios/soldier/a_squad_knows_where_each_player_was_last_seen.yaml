# The soldier fights the nearer player, and meanwhile watches the other walk off and vanish. With
# the first gone, it turns to where the second vanished.
seconds: 10
seeds: 3
map: |
  ########################
  #....................#.#
  #....................#.#
  #....................#.#
  #....................#.#
  #....................#.#
  #....................#.#
  #....................#.#
  #....................#.#
  #....................#.#
  #....................#.#
  #....................#.#
  ########################
creatures: [{name: s, kind: soldier, at: [1, 6]}]
players:
  - {name: p, at: [7, 6], invulnerable: true}
  - {name: q, at: [11, 3], invulnerable: true}
script:
  - {t: 2, who: q, do: walk, to: [11, 10]}
  - {t: 5.2, who: q, do: teleport, to: [22, 1]}
  - {t: 5.6, who: p, do: leave}
expect:
  - {who: s, always: [1, 5.5], target: p}
  - {who: s, between: [5.6, 6.2], target: q}
  - {who: s, between: [6, 10], state: investigate, near: [11, 10]}
