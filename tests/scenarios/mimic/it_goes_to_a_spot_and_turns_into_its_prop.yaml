# It runs the ten cells at 5 a second, changes once, and never stirs again.
seconds: 20
map: |
  ##############
  #..........m.#
  ##############
creatures: [{name: m, kind: mimic, at: [1, 1]}]
expect:
  - {who: m, always: [0.1, 1.9], state: seek_spot, mood: suspicious, speed: [4.9, 5.1]}
  - {who: m, enters: disguised, from: seek_spot, between: [1.95, 2.1]}
  - {who: m, event: cue, name: transform, times: 1}
  - {who: m, always: [2.2, 20], state: disguised, mood: calm, near: [11, 1], within: 0, target: none}
