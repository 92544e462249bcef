# The player is 11 cells ahead, then shoots and runs behind it, then stands 53 degrees off its line.
# Last they are 10 cells ahead.
seconds: 7
map: |
  ##################
  #................#
  #................#
  #................#
  #................#
  #................#
  ##################
creatures:
  - {name: h, kind: haunt, at: [4, 1]}
players:
  - {name: p, at: [15, 1]}
script:
  - {t: 1, who: p, do: teleport, to: [2, 1]}
  - {t: 1.5, who: p, do: shoot, to: [1, 1]}
  - {t: 2, who: p, do: sprint, to: [2, 5]}
  - {t: 4, who: p, do: teleport, to: [7, 5]}
  - {t: 6, who: p, do: teleport, to: [14, 1]}
expect:
  - {who: h, always: [0, 6.55], state: idle, facing: east}
  - {who: h, enters: noise, between: [6.6, 6.7]}
