seconds: 12
map: |
  #############
  #.....+.....#
  #############
creatures:
  - {kind: stalker, at: [1, 1]}
  - {kind: stalker, at: [2, 1]}
script:
  - {t: 1, do: sound, to: [10, 1], carries: 15}
expect:
  - {event: door, did: open, times: 1, between: [5.5, 5.7]}
  - {who: stalker, t: 10, near: [10, 1], within: 1, on_centre: true}
