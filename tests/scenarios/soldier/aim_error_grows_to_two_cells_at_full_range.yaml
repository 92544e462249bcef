# A wall stands right behind each player, to show where the misses go. Row 4 is at y = 4.5, and row
# 12 at 12.5.
seconds: 40
seeds: 10
map: |
  ##################
  #................#
  #................#
  #................#
  #................#
  #................#
  #................#
  #................#
  ##################
  #........#########
  #........#########
  #........#########
  #........#########
  #........#########
  #........#########
  #........#########
  ##################
creatures:
  - {name: far, kind: soldier, at: [1, 4]}
  - {name: close, kind: soldier, at: [1, 12]}
players:
  - {name: p, at: [16, 4], invulnerable: true}
  - {name: q, at: [8, 12], invulnerable: true}
expect:
  - {who: far, event: shot, y: {under: 2.5}, times: 0}
  - {who: far, event: shot, y: {over: 6.5}, times: 0}
  - {who: far, event: shot, y: {under: 2.9}, at_least: 80%}
  - {who: far, event: shot, y: {over: 6.1}, at_least: 80%}
  - {who: close, event: shot, y: {under: 11.49}, times: 0}
  - {who: close, event: shot, y: {over: 13.51}, times: 0}
  - {who: close, event: shot, y: {over: 13.1}, at_least: 80%}
