# Whether it is chasing or attacking, an animal goes back to patrol when its target dies, hides or
# leaves.
seeds: 5
seconds: 7
map: |
  #############
  #...........#
  #############
  #..........H#
  #############
  #...........#
  #############
  #...........#
  #############
  #..........H#
  #############
  #...........#
  #############
creatures:
  - {name: w1, kind: wolf, at: [1, 1], with: {speed.walk: 0}}
  - {name: w2, kind: wolf, at: [1, 3], with: {speed.walk: 0}}
  - {name: w3, kind: wolf, at: [1, 5], with: {speed.walk: 0}}
  - {name: w4, kind: wolf, at: [9, 7], with: {speed.walk: 0}}
  - {name: w5, kind: wolf, at: [9, 9], with: {speed.walk: 0}}
  - {name: w6, kind: wolf, at: [9, 11], with: {speed.walk: 0}}
players:
  - {name: p1, at: [10, 1]}
  - {name: p2, at: [10, 3]}
  - {name: p3, at: [10, 5]}
  - {name: p4, at: [10, 7]}
  - {name: p5, at: [10, 9]}
  - {name: p6, at: [10, 11]}
script:
  - {t: 1, who: [p1, p4], do: damage, amount: 100}
  - {t: 1, who: [p2, p5], do: hide}
  - {t: 1, who: [p3, p6], do: leave}
expect:
  - {who: [w1, w2, w3], t: 0.95, state: chase}
  - {who: [w4, w5, w6], t: 0.95, state: attack}
  - {who: wolf, always: [4, 7], state: patrol, target: none}
  - {event: hit, between: [1.05, 7], times: 0}
