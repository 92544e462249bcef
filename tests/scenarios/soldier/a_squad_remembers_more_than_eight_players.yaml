# Twelve players each hit the soldier from beyond its sight. Then the first shows up at a range
# where spotting takes 2 s, and is recognised at once.
seconds: 29
map: |
  ########################################
  #.~...................#................#
  #.~...................#................#
  #.~...................#................#
  #.~...................#................#
  #.~...................#................#
  #.~...................#................#
  #.~...................#................#
  #.~...................#................#
  #.~...................#................#
  #.~...................#................#
  #.~...................#................#
  #.~...................#................#
  #.~...................#................#
  ########################################
creatures: [{name: s, kind: soldier, at: [1, 7], with: {search.places: 0}}]
players:
  - {name: p1, at: [38, 1]}
  - {name: p2, at: [38, 2]}
  - {name: p3, at: [38, 3]}
  - {name: p4, at: [38, 4]}
  - {name: p5, at: [38, 5]}
  - {name: p6, at: [38, 6]}
  - {name: p7, at: [38, 7]}
  - {name: p8, at: [38, 8]}
  - {name: p9, at: [38, 9]}
  - {name: p10, at: [38, 10]}
  - {name: p11, at: [38, 11]}
  - {name: p12, at: [38, 12]}
script:
  - {t: 0.5, who: s, do: damage, amount: 1, by: p1}
  - {t: 1.0, who: s, do: damage, amount: 1, by: p2}
  - {t: 1.5, who: s, do: damage, amount: 1, by: p3}
  - {t: 2.0, who: s, do: damage, amount: 1, by: p4}
  - {t: 2.5, who: s, do: damage, amount: 1, by: p5}
  - {t: 3.0, who: s, do: damage, amount: 1, by: p6}
  - {t: 3.5, who: s, do: damage, amount: 1, by: p7}
  - {t: 4.0, who: s, do: damage, amount: 1, by: p8}
  - {t: 4.5, who: s, do: damage, amount: 1, by: p9}
  - {t: 5.0, who: s, do: damage, amount: 1, by: p10}
  - {t: 5.5, who: s, do: damage, amount: 1, by: p11}
  - {t: 6.0, who: s, do: damage, amount: 1, by: p12}
  - {t: 28, who: p1, do: teleport, to: [19, 7]}
expect:
  - {who: s, t: 27.9, state: patrol}
  - {who: s, enters: combat, between: [28, 28.15]}
  - {who: s, target: p1}
