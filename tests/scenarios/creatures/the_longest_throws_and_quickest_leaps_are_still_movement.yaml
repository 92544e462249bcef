# Neither may be so fast that it looks like a teleport.
seconds: 3
map: |
  ##########################
  #........................#
  ##########################
  #........................#
  ##########################
creatures:
  - {kind: bear, at: [1, 1], with: {attack.knockback_cells: 16}}
  - {name: m, kind: mimic, at: [1, 3], with: {leap: {seconds: 0.05, from_cells: 8, cells: 8}}}
players:
  - {name: p, at: [2, 1]}
  - {name: q, at: [9, 3]}
expect:
  - {who: p, near: [18, 1], within: 0.1}
  - {who: m, enters: leap}
