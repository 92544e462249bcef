# One player is 15 cells ahead and then 14. The other is 63 degrees off the line and then 56.
seconds: 2
map: |
  ##################
  #................#
  ##################
  #................#
  #................#
  #................#
  #................#
  #................#
  ##################
creatures:
  - {kind: stalker, at: [1, 1]}
  - {kind: stalker, at: [1, 3]}
players:
  - {name: p, at: [16, 1]}
  - {name: q, at: [3, 7]}
script:
  - {t: 1, who: p, do: teleport, to: [15, 1]}
  - {t: 1, who: q, do: teleport, to: [3, 6]}
expect:
  - {who: stalker, always: [0, 0.95], state: patrol}
  - {who: stalker, enters: notice, between: [1, 1.1]}
