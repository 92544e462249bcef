# Most cells around this wolf lie across water. It keeps strolling among those on its own side.
seeds: 5
seconds: 60
map: |
  #####################
  #...................#
  #...................#
  #...................#
  #......~~~~~~~......#
  #......~.....~......#
  #......~.....~......#
  #......~.....~......#
  #......~~~~~~~......#
  #...................#
  #...................#
  #...................#
  #####################
creatures:
  - {name: w, kind: wolf, at: [10, 6]}
expect:
  - {who: w, always: true, x: [8, 13], y: [5, 8], still_for: {under: 12}}
  - {who: w, travelled: {over: 20}}
