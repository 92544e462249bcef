# What clients are given follows what a wolf is doing.
seeds: 3
seconds: 14
map_file: ../field.txt
creatures:
  - {name: w, kind: wolf, at: [20, 48]}
  - {name: d, kind: deer, at: [100, 20]}
players:
  - {name: p, at: [60, 90], invulnerable: true}
script:
  - {t: 6, who: w, do: teleport, to: [60, 82]}
  - {t: 10, who: p, do: shoot, target: w}
  - {t: 11, who: p, do: teleport, to: [5, 5]}
  - {t: 11, who: d, do: teleport, to: [8, 8]}
expect:
  - {who: w, always: [0, 5.9], state: patrol, mood: calm, target: none}
  - {who: w, event: cue, name: step_walk, between: [0, 5.9]}
  - {who: w, event: cue, name: growl, between: [6, 6.5], times: 1}
  - {who: w, event: cue, name: step_run, between: [6, 6.5]}
  - {who: w, t: 6.8, state: chase, mood: hostile, target: p, facing: south}
  - {who: w, t: 9, state: attack, mood: hostile, target: p, faces: p}
  - {who: w, event: cue, name: wind_up}
  - {who: w, event: cue, name: strike}
  - {who: p, t: 10, event: cue, name: shot}
  - {who: d, t: 12, state: flee, mood: suspicious}
