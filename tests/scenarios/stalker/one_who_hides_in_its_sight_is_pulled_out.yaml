# It walks up, for longer than it would track anyone. One hides as it stares, one as it runs.
seconds: 12
map: |
  ################
  #...........H..#
  ################
  #.............H#
  ################
creatures:
  - {name: s, kind: stalker, at: [1, 1]}
  - {name: runner, kind: stalker, at: [1, 3]}
players:
  - {name: p, at: [12, 1]}
  - {name: q, at: [13, 3]}
script:
  - {t: 0.5, who: p, do: hide}
  - {t: 1.5, who: q, do: hide}
expect:
  - {who: stalker, always: [1.7, 5], state: chase, speed: [1.8, 2.2]}
  - {who: p, always: [0.5, 5], state: hidden}
  - {who: stalker, enters: grab, between: [5.1, 6]}
  - {who: player, t: 7, state: held}
  - {who: player, event: corpse, between: [9.1, 10]}
