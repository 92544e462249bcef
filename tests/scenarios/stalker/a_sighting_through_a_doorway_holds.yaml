# The player comes into view only as the stalker is about to enter, where it cannot stop.
seconds: 4
map: |
  #########
  #.......#
  #.......#
  #.......#
  #.......#
  ###/#####
  #.......#
  #.......#
  #.......#
  #########
creatures:
  - {name: s, kind: stalker, at: [3, 8], facing: north, route: [[3, 1]]}
players:
  - {name: p, at: [5, 1]}
expect:
  - {who: s, enters: notice, times: 1}
  - {who: s, never: hunt}
  - {who: s, enters: grab}
