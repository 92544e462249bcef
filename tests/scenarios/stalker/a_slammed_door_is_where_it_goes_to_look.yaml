seconds: 9
map: |
  #############
  #.....#.....#
  #...../.....#
  #.....#.....#
  #############
creatures:
  - {name: s, kind: stalker, at: [1, 2], facing: west}
players:
  - {name: p, at: [7, 1]}
script:
  - {t: 0.5, who: p, do: teleport, to: [7, 2]}
  - {t: 1, who: p, do: use}
  - {t: 1.05, who: p, do: leave}
expect:
  - {who: s, enters: hunt, between: [1, 1.1]}
  - {who: s, event: door, did: open, between: [6, 6.2]}
  - {who: s, t: 9, state: hunt, near: [6, 2], within: 1, on_centre: true}
