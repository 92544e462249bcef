# It is instant at 3 cells and takes 2 s at 18. At 19 it never comes.
seconds: 4
map: |
  #######################
  #.....................#
  #######################
  #.....................#
  #######################
  #.....................#
  #######################
  #.....................#
  #######################
  #.....................#
  #######################
creatures:
  - {name: at_3, kind: soldier, at: [1, 1]}
  - {name: at_6, kind: soldier, at: [1, 3]}
  - {name: at_12, kind: soldier, at: [1, 5]}
  - {name: at_18, kind: soldier, at: [1, 7]}
  - {name: at_19, kind: soldier, at: [1, 9]}
players:
  - {at: [4, 1]}
  - {at: [7, 3]}
  - {at: [13, 5]}
  - {at: [19, 7]}
  - {at: [20, 9]}
expect:
  - {who: at_3, enters: combat, from: patrol, between: [0, 0.1]}
  - {who: at_6, enters: combat, from: patrol, between: [0.4, 0.5]}
  - {who: at_12, enters: combat, from: patrol, between: [1.2, 1.3]}
  - {who: at_18, enters: combat, from: patrol, between: [2, 2.1]}
  - {who: at_19, never: combat}
