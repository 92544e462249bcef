# The mimics spring at nobody here, so that they can be walked into. One plugs a corridor, and stops
# a player and a wolf until it dies. The other stands in a room, and is walked round.
seconds: 14
seeds: 3
map: |
  ################
  #.....m........#
  ################
  #.....m........#
  ################
  #..............#
  #.....m........#
  #..............#
  ################
creatures:
  - {name: plug, kind: mimic, at: [6, 1], with: {spring_cells: 0, sight.cells: 0}}
  - {kind: mimic, at: [6, 3], with: {spring_cells: 0, sight.cells: 0}}
  - {name: stool, kind: mimic, at: [6, 6], with: {spring_cells: 0, sight.cells: 0}}
  - {name: w, kind: wolf, at: [2, 3]}
players:
  - {name: p, at: [2, 1]}
  - {name: q, at: [2, 6]}
  - {name: bait, at: [9, 3]}
script:
  - {t: 1, who: p, do: walk, to: [12, 1]}
  - {t: 1, who: q, do: walk, to: [12, 6]}
  - {t: 8, who: plug, do: damage, amount: 50}
expect:
  - {who: p, always: [0, 8], x: {under: 6}}
  - {who: p, near: [12, 1]}
  - {who: w, always: true, x: {under: 6}}
  - {who: q, always: true, from: stool, distance: {over: 0.6}}
  - {who: q, near: [12, 6]}
  - {who: stool, always: [0.1, 14], state: disguised, near: [6, 6], within: 0}
