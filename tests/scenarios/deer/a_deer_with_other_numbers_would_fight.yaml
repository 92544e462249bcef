# Its meekness is in its numbers, and not in its brain.
seeds: 5
seconds: 4
map: |
  ############
  #..........#
  #..........#
  #..........#
  ############
creatures:
  - {name: stag, kind: deer, at: [2, 2], with: {morale.start: 100, hunts: [players], attack.damage: 5}}
players:
  - {name: p, at: [8, 2]}
expect:
  - {who: stag, never: flee}
  - {who: p, event: hit, by: stag, amount: 5}
