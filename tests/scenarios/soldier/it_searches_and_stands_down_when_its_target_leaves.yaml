# In each lane the player leaves with the soldier in another state.
seconds: 30
seeds: 5
map: |
  ########################
  #........=..........#..#
  ########################
  #........=..........#..#
  ########################
  #........=..........#..#
  ########################
creatures:
  - {name: in_idle, kind: soldier, at: [10, 1], facing: west}
  - {name: in_fire, kind: soldier, at: [10, 3], facing: west}
  - {name: in_cover, kind: soldier, at: [10, 5], facing: west}
players:
  - {name: p1, at: [4, 1]}
  - {name: p2, at: [4, 3]}
  - {name: p3, at: [4, 5]}
script:
  - {when: {who: in_idle, state: combat.idle}, who: p1, do: leave}
  - {when: {who: in_fire, state: combat.fire}, who: p2, do: leave}
  - {when: {who: in_cover, state: combat.cover}, who: p3, do: leave}
expect:
  - {who: soldier, enters: investigate, from: combat, between: [0, 9]}
  - {who: soldier, always: [25, 30], state: patrol, target: none, mood: calm}
