seconds: 9
map: |
  ##############
  #............#
  ############.#
  ############.#
  ############.#
  ############.#
  ############.#
  ############.#
  ############.#
  ##############
creatures:
  - {name: s, kind: stalker, at: [1, 1]}
players:
  - {name: p, at: [10, 1]}
script:
  - {t: 1, who: p, do: walk, to: [12, 8]}
expect:
  - {who: s, never: hunt}
  - {who: s, enters: grab, between: [4, 5.5]}
