seconds: 8
map: |
  ############
  #..........#
  #..........#
  #..........#
  ############
creatures:
  - {name: s, kind: stalker, at: [2, 2]}
players:
  - {name: p, at: [3, 2]}
script:
  - {t: 1.5, who: p, do: sprint, to: [10, 2]}
  - {t: 2, who: p, do: strike, target: s, every: 0.5, until: 5}
expect:
  - {who: s, enters: attack, from: chase, between: [0.8, 1]}
  - {who: s, event: cue, name: wind_up, between: [0.8, 1], times: 1}
  - {who: s, enters: grab, from: attack, between: [1.2, 1.4]}
  - {who: p, event: hit, by: s, between: [1.2, 1.4]}
  - {who: s, always: [1.4, 5.15], state: grab, mood: hostile, target: p, health: 600}
  - {who: p, always: [0, 5.15], near: [3, 2], within: 0, health: 100}
  - {who: p, event: corpse, by: s, between: [5.2, 5.4]}
  - {who: s, enters: patrol, from: grab, between: [5.2, 5.4]}
