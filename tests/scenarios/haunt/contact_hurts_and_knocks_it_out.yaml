# The player stays in front of it, and treads on it as it lies.
seconds: 12
seeds: 5
map: |
  ################
  #............#.#
  #............#.#
  #............#.#
  #............#.#
  #............#.#
  #............#.#
  #............#.#
  #............#.#
  #............#.#
  ################
creatures:
  - {name: h, kind: haunt, at: [1, 5]}
players:
  - {name: p, at: [7, 5]}
script:
  - {t: 3.5, who: p, do: walk, to: [4, 5]}
  - {t: 5, who: p, do: walk, to: [9, 5]}
  - {t: 6.4, who: p, do: teleport, to: [14, 5]}
expect:
  - {who: h, enters: unconscious, from: chase, between: [2.4, 2.6]}
  - {who: p, event: hit, by: h, amount: 25, between: [2.4, 2.6]}
  - {who: p, event: hit, times: 1}
  - {who: h, always: [2.65, 6.35], state: unconscious, near: [6, 5], target: none, speed: 0, facing: east}
  - {who: h, enters: suspicious, from: unconscious, between: [6.4, 6.6]}
  - {who: h, always: [6.6, 9], near: [7, 5], within: 4.5}
  - {who: h, t: 12, state: suspicious, travelled: {over: 9}}
