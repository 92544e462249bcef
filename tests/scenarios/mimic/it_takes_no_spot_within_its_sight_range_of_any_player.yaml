# The nearest spot is exactly 12 from one player, and the next is near another, who is behind a
# wall. The third is 13 from them both.
seconds: 6
map: |
  ##########################################
  #............m........m................m.#
  ##########################################
  #........................................#
  ##########################################
creatures: [{name: m, kind: mimic, at: [15, 1]}]
players:
  - {name: p, at: [1, 1]}
  - {name: q, at: [26, 3]}
expect:
  - {who: m, enters: disguised, times: 1}
  - {who: m, state: disguised, near: [39, 1], within: 0}
