seconds: 9
seeds: 5
map: |
  ################
  #....~~~~~.....#
  #....~~~~~.....#
  #....~~~~~.....#
  #....~~~~~.....#
  #....~~~~~.....#
  ################
creatures:
  - {name: h, kind: haunt, at: [4, 3]}
players:
  - {name: p, at: [13, 3]}
script:
  - {t: 0.8, who: p, do: leave}
expect:
  - {who: h, always: [1, 9], state: suspicious}
  - {who: h, t: 6, travelled: {over: 3}}
