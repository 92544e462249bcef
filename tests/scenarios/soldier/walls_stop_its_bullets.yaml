# It knows that the player is just behind a wall, which for this one is close enough to shoot at.
seconds: 7
seeds: 10
map: |
  ##############
  #........#...#
  #........#...#
  #........#...#
  ##############
creatures: [{name: s, kind: soldier, at: [3, 2], with: {gun.close_cells: 2}}]
players: [{name: p, at: [10, 2]}]
script:
  - {t: 0.5, who: s, do: damage, amount: 1, by: p}
expect:
  - {who: s, event: shot, x: [8.9, 9]}
  - {who: s, event: shot, x: {over: 9}, times: 0}
  - {who: p, health: 100}
