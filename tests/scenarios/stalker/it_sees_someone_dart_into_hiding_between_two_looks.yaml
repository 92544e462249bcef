# Each player appears and hides in one tick: one before a stalker, the other behind one.
seconds: 6
map: |
  ############
  #.......H..#
  ############
  #.......H..#
  ############
creatures:
  - {name: facing, kind: stalker, at: [2, 1]}
  - {name: turned, kind: stalker, at: [2, 3], facing: west}
players:
  - {name: p, at: [1, 1]}
  - {name: q, at: [10, 3]}
script:
  - {t: 1, who: p, do: teleport, to: [8, 1]}
  - {t: 1, who: q, do: teleport, to: [8, 3]}
  - {t: 1, who: [p, q], do: hide}
expect:
  - {who: facing, enters: grab}
  - {who: turned, always: true, state: patrol}
