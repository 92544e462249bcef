seconds: 16
map: |
  ################
  #..............#
  #..............#
  #..............#
  #############..#
  #.........H....#
  ################
creatures:
  - {name: s, kind: stalker, at: [1, 2]}
players:
  - {name: p, at: [12, 2]}
script:
  - {t: 1.5, who: p, do: teleport, to: [10, 5]}
  - {t: 2, who: p, do: hide}
expect:
  - {who: s, enters: hunt, from: chase, why: [hid_unseen], between: [2, 2.1]}
  - {who: s, t: 7, near: [12, 2], within: 0}
  - {who: s, never: [attack, grab]}
  - {who: p, t: 16, state: hidden}
