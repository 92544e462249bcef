# Across the water the player runs about and shoots it. The same on its own bank is noticed.
seconds: 7
map: |
  ############
  #....~.....#
  #....~.....#
  #....~.....#
  #....~.....#
  #....~.....#
  ############
creatures:
  - {name: s, kind: stalker, at: [2, 3]}
players:
  - {name: p, at: [6, 3]}
script:
  - {t: 1, who: p, do: sprint, to: [7, 1]}
  - {t: 3, who: p, do: shoot, target: s}
  - {t: 6, who: p, do: teleport, to: [4, 1]}
expect:
  - {who: s, event: hit, by: p}
  - {who: s, always: [0, 5.95], state: patrol, target: none, facing: east, travelled: 0}
  - {who: s, enters: notice, between: [6, 6.1]}
