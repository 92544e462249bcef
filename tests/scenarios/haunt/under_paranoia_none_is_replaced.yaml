# The bear shows that the spawners are at work.
seconds: 8
world:
  paranoia: true
  replace_seconds: 1
  spawners:
    - {kind: haunt, at: [2, 1]}
    - {kind: bear, at: [8, 1]}
map: |
  ###########
  #....#....#
  ###########
script:
  - {t: 1, who: [haunt, bear], do: damage, amount: 500}
expect:
  - {who: haunt, event: spawn, in_all: 1}
  - {who: bear, event: spawn, in_all: 2}
