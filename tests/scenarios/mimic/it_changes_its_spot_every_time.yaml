# Its own claim keeps it off the spot that it has just left, and ends with the next claim.
seconds: 12
map: |
  ############
  #.m......m.#
  ############
creatures: [{name: m, kind: mimic, at: [1, 1]}]
script:
  - {t: 2, every: 4, until: 6, who: m, do: damage, amount: 1}
expect:
  - {who: m, t: 1.9, state: disguised, near: [2, 1], within: 0}
  - {who: m, t: 5.9, state: disguised, near: [9, 1], within: 0}
  - {who: m, t: 12, state: disguised, near: [2, 1], within: 0}
