# Every animal leaves raw meat. Bears and deer leave a hide as well.
seeds: 20
seconds: 1
map: |
  ########
  #......#
  ########
creatures:
  - {name: w, kind: wolf, at: [1, 1]}
  - {name: b, kind: bear, at: [3, 1]}
  - {name: d, kind: deer, at: [5, 1]}
script:
  - {who: [w, b, d], do: damage, amount: 500}
expect:
  - {who: [w, b, d], corpse_has: {raw_meat: {at_least: 1}}}
  - {who: [b, d], corpse_has: {hide: {at_least: 1}}}
