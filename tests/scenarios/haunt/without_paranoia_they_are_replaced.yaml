seconds: 8
world:
  replace_seconds: 1
  spawners:
    - {kind: haunt, at: [2, 1]}
map: |
  ######
  #....#
  ######
script:
  - {t: 1, who: haunt, do: damage, amount: 500}
expect:
  - {who: haunt, event: spawn, in_all: 2}
