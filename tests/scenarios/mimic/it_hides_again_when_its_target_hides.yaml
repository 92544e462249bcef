# In each lane the player hides, with the mimic in another state.
seconds: 12
seeds: 3
map: |
  ##############################################
  #.m..H..................m....................#
  ##############################################
  #.m..H..................m....................#
  ##############################################
  #.m..H..................m....................#
  ##############################################
  #.m..H..................m....................#
  ##############################################
creatures:
  - {name: in_reveal, kind: mimic, at: [2, 1]}
  - {name: in_chase, kind: mimic, at: [2, 3]}
  - {name: in_leap, kind: mimic, at: [2, 5]}
  - {name: in_recover, kind: mimic, at: [2, 7]}
players:
  - {name: p1, at: [44, 1]}
  - {name: p2, at: [44, 3]}
  - {name: p3, at: [44, 5]}
  - {name: p4, at: [44, 7]}
script:
  - {t: 1, who: p1, do: teleport, to: [5, 1]}
  - {when: {who: in_reveal, state: reveal}, who: p1, do: hide}
  - {t: 1, who: p2, do: teleport, to: [5, 3]}
  - {when: {who: in_chase, state: chase}, who: p2, do: hide}
  - {t: 1, who: p3, do: teleport, to: [5, 5]}
  - {when: {who: in_leap, state: leap}, who: p3, do: hide}
  - {t: 1, who: p4, do: teleport, to: [5, 7]}
  - {when: {who: in_recover, state: recover}, who: p4, do: hide}
expect:
  - {who: [p1, p2, p3], event: hit, by: mimic, times: 0}
  - {who: p4, event: hit, by: mimic, times: 1}
  - {who: mimic, always: [10, 12], state: disguised, x: 24.5, target: none}
