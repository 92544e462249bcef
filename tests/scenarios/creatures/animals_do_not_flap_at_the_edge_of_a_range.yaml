# One player stands at the limit of a wolf's bite, and one at the limit of its sight across water.
# A third steps in and out of the sight of a deer that cannot run off.
seeds: 3
seconds: 30
map: |
  ################
  #...############
  ################
  #.~~~~~~~~~~~..#
  ################
  #..~~~~~~~~..###
  ################
creatures:
  - {name: biter, kind: wolf, at: [1, 1], with: {attack.reach_cells: 2}}
  - {name: penned, kind: deer, at: [1, 3]}
  - {name: watcher, kind: wolf, at: [2, 5]}
players:
  - {at: [3, 1], invulnerable: true}
  - {name: pacer, at: [13, 3]}
  - {at: [12, 5]}
script:
  - {t: 1, every: 8, who: pacer, do: walk, to: [14, 3]}
  - {t: 5, every: 8, who: pacer, do: walk, to: [13, 3]}
expect:
  - {who: [biter, penned, watcher], event: state, between: [2, 30], times: {at_most: 2}}
  - {who: biter, state: attack}
  - {who: penned, enters: flee}
