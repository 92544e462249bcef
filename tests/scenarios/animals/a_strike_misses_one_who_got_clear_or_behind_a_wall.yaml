# One player gets out of reach during the wind-up, one gets behind a wall, and one stays.
seeds: 5
seconds: 2.2
map: |
  ############
  #..........#
  ############
  #..........#
  ############
  #.#........#
  #..........#
  #..........#
  ############
creatures:
  - name: w1
    kind: wolf
    at: [1, 1]
    with: &rooted {speed: {walk: 0, run: 0}, attack: {wind_up_seconds: 1, reach_cells: 3}}
  - {name: w2, kind: wolf, at: [1, 3], with: *rooted}
  - {name: w3, kind: wolf, at: [1, 5], with: *rooted}
players:
  - {name: stays, at: [3, 1]}
  - {name: clear, at: [3, 3]}
  - {name: walled, at: [1, 7]}
script:
  - {t: 0.9, who: clear, do: teleport, to: [5, 3]}
  - {t: 0.9, who: walled, do: teleport, to: [3, 5]}
expect:
  - {who: wolf, event: cue, name: wind_up, between: [0, 0.85]}
  - {who: wolf, event: cue, name: strike}
  - {who: stays, health: 92}
  - {who: [clear, walled], health: 100}
