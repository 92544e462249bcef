# Ten spots are nearer as the crow flies, but lie a long way round a wall.
seconds: 4
map: |
  ##########################
  #.............m..m.......#
  ########################.#
  #mmmmmmmmmm..............#
  ##########################
creatures: [{name: m, kind: mimic, at: [3, 1]}]
expect:
  - {who: m, state: disguised, near: [14, 1], within: 0}
