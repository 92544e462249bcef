# Chases, flights and strolls are cut short all the time. Whoever stands does so on the centre of a
# cell.
seeds: 3
seconds: 60
map: |
  ##############################
  #............................#
  #............................#
  #............................#
  #.........#..................#
  #.........#..................#
  #.........#..................#
  #.........#..................#
  #.........#.....#########....#
  #.........#..................#
  #.........#..................#
  #.........#..................#
  #.........#..................#
  #............................#
  #............................#
  #............................#
  #............................#
  #............................#
  #............................#
  ##############################
creatures:
  - {name: w1, kind: wolf, group: pack, at: [4, 4]}
  - {name: w2, kind: wolf, group: pack, at: [5, 5]}
  - {name: w3, kind: wolf, group: pack, at: [4, 6]}
  - {name: d1, kind: deer, group: herd, at: [20, 14]}
  - {name: d2, kind: deer, group: herd, at: [21, 15]}
  - {name: d3, kind: deer, group: herd, at: [20, 16]}
  - {name: d4, kind: deer, group: herd, at: [19, 15]}
  - {name: b, kind: bear, at: [26, 3]}
players:
  - {name: p, at: [1, 18], invulnerable: true}
script:
  - {t: 0, every: 14, who: p, do: walk, to: [28, 1]}
  - {t: 7, every: 14, who: p, do: teleport, to: [1, 18]}
expect:
  - {who: [wolf, deer, bear], always: true, where: {still_for: {over: 0.2}}, on_centre: true}
