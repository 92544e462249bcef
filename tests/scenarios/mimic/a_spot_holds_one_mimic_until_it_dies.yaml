# The first to claim the only spot keeps it, even against one that is nearer. The other lurks, and
# tries again.
seconds: 14
seeds: 3
map: |
  ##############
  #..........m.#
  ##############
creatures:
  - {name: first, kind: mimic, at: [1, 1]}
  - {name: second, kind: mimic, at: [8, 1]}
script:
  - {t: 4, who: first, do: damage, amount: 1}
  - {t: 10, who: first, do: damage, amount: 50}
expect:
  - {who: first, t: 3, state: disguised, near: [11, 1], within: 0}
  - {who: first, always: [5, 9.95], state: seek_spot}
  - {who: second, always: [0, 10], state: seek_spot, travelled: 0}
  - {who: second, enters: disguised, between: [10, 12.5]}
  - {who: second, near: [11, 1], within: 0}
