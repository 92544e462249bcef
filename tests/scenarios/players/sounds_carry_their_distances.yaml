# Sneaking carries 0 cells, walking 4, sprinting 10, a door 8 and a gunshot 30.
seconds: 4
map: |
  ########################
  #......................#
  #......................#
  #......................#
  #..#...................#
  #..+...................#
  #..#...................#
  ########################
players:
  - {name: sneaker, at: [1, 1]}
  - {name: walker, at: [1, 2]}
  - {name: sprinter, at: [1, 3]}
  - {name: porter, at: [2, 5]}
  - {name: gunner, at: [6, 6]}
script:
  - {who: sneaker, do: sneak, to: [22, 1]}
  - {who: walker, do: walk, to: [22, 2]}
  - {who: sprinter, do: sprint, to: [22, 3]}
  - {t: 1, who: porter, do: use}
  - {t: 1, who: gunner, do: shoot, to: [22, 6]}
expect:
  - {who: sneaker, event: sound, times: 0}
  - {who: walker, event: sound, name: step_walk, carries: 4, times: {at_least: 4}}
  - {who: walker, event: sound, carries: {over: 4}, times: 0}
  - {who: sprinter, event: sound, name: step_run, carries: 10, times: {at_least: 4}}
  - {who: porter, event: sound, carries: 8, times: 1}
  - {who: gunner, event: sound, carries: 30, times: 1}
