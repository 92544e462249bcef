# One player stands at the edge of each range: of a bite, of sight for a penned deer, and of sight
# for a wolf across water.
seeds: 3
seconds: 30
map: |
  ################
  #...############
  ################
  #..~~~~~~~~~~..#
  ################
  #..~~~~~~~~..###
  ################
creatures:
  - {name: biter, kind: wolf, at: [1, 1], with: {attack.reach_cells: 2}}
  - {name: penned, kind: deer, at: [2, 3]}
  - {name: watcher, kind: wolf, at: [2, 5]}
players:
  - {at: [3, 1], invulnerable: true}
  - {at: [14, 3]}
  - {at: [12, 5]}
expect:
  - {who: [biter, penned, watcher], event: state, between: [2, 30], times: {at_most: 2}}
  - {who: biter, state: attack}
  - {who: penned, enters: flee}
