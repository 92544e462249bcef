seconds: 16
map: |
  #############
  #.......H...#
  #############
creatures:
  - {name: s, kind: stalker, at: [5, 1], facing: west, route: [[4, 1], [1, 1], [11, 1]]}
players:
  - {name: p, at: [8, 1]}
script:
  - {t: 0.5, who: p, do: hide}
  - {t: 1, who: p, do: shoot, every: 1, until: 16}
expect:
  - {who: p, always: [0.5, 16], state: hidden, health: 100}
  - {who: s, always: true, state: patrol}
  - {who: s, t: 7, near: [11, 1], within: 0.3}
