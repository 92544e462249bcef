# The way round the water leads out of a watcher's narrow cone.
seconds: 8
map: |
  ##############
  #...~........#
  #...~........#
  #...~........#
  #...~........#
  #...~........#
  #...~........#
  #............#
  ##############
creatures:
  - {name: h, kind: watcher, at: [1, 1]}
players:
  - {name: p, at: [9, 1]}
expect:
  - {who: h, enters: chase, between: [1.4, 1.55]}
  - {who: h, enters: unconscious, from: chase}
