# In range a wolf winds up, which clients are told, and then bites for 8, again and again.
seeds: 5
seconds: 6
map: |
  ########
  #......#
  #......#
  #......#
  ########
creatures:
  - {name: w, kind: wolf, at: [2, 2], with: {attack.wind_up_seconds: 1}}
players:
  - {name: p, at: [3, 2]}
expect:
  - {who: w, enters: attack, between: [0, 0.6]}
  - {who: w, event: cue, name: wind_up, between: [0, 0.6], times: 1}
  - {who: p, event: hit, between: [0, 0.95], times: 0}
  - {who: p, event: hit, by: w, amount: 8, between: [1, 1.7], times: 1}
  - {who: p, event: hit, times: {at_least: 2}}
