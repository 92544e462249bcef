# What is left in it goes with it.
seconds: 1802
map: |
  ###
  #.#
  ###
creatures:
  - {name: d, kind: deer, at: [1, 1]}
script:
  - {t: 1, who: d, do: damage, amount: 100}
expect:
  - {who: d, always: [1, 1800.9], corpse: true}
  - {t: 1801.1, corpses: 0, total: {raw_meat: 0, hide: 0}}
