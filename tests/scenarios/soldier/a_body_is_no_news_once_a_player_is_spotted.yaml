# The squad has had its fight and its search before the mate dies.
seconds: 30
map: |
  ####################
  #..................#
  #..................#
  #..................#
  ####################
  #..................#
  ####################
creatures:
  - {name: victim, kind: soldier, group: a, at: [8, 1]}
  - {name: s, kind: soldier, group: a, at: [2, 1]}
players: [{name: p, at: [11, 1], invulnerable: true}]
script:
  - {t: 1, who: p, do: teleport, to: [1, 5]}
  - {t: 25, who: victim, do: damage, amount: 100}
expect:
  - {who: s, enters: combat}
  - {who: s, always: [20, 30], state: patrol}
