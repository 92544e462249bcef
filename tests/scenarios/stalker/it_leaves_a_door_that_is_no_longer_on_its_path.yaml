seconds: 8
map: |
  #############
  #.....#.....#
  #.....+.....#
  #.....#.....#
  #############
creatures:
  - {name: s, kind: stalker, at: [3, 2], route: [[11, 2]]}
script:
  - {t: 2.5, do: sound, to: [1, 1], carries: 10}
expect:
  - {who: s, event: door, did: bang, times: 2}
  - {event: door, did: open, times: 0}
  - {who: s, t: 5, near: [1, 1], within: 0}
