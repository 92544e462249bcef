# A little over three cells is safe for as long as one likes. Three is not.
seconds: 7
map: |
  ########################
  #......................#
  #......................#
  #......................#
  #.m....................#
  #......................#
  #......................#
  #......................#
  ########################
creatures: [{name: m, kind: mimic, at: [2, 4]}]
players: [{name: p, at: [22, 4]}]
script:
  - {t: 1, who: p, do: teleport, to: [5, 5]}
  - {t: 5, who: p, do: teleport, to: [5, 4]}
expect:
  - {who: m, always: [0.1, 4.95], state: disguised}
  - {who: m, enters: reveal, from: disguised, why: [someone_close], between: [5, 5.15]}
  - {who: m, event: cue, name: transform, between: [5, 5.15]}
  - {who: m, t: 5.3, state: reveal, mood: hostile, target: p, faces: p, near: [2, 4], within: 0}
  - {who: m, enters: chase, from: reveal, between: [5.5, 5.65]}
  - {who: m, event: cue, name: sting, between: [5.5, 5.65]}
