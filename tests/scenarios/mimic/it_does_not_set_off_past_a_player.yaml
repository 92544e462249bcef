# Both players are 4 from a mimic. Only the first is within 3 of its first step, so that mimic stays
# until the way is clear.
seconds: 8
map: |
  ##########################
  #.......................m#
  ##########################
  #.......................m#
  ##########################
creatures:
  - {name: waits, kind: mimic, at: [5, 1]}
  - {name: goes, kind: mimic, at: [5, 3]}
players:
  - {name: p, at: [9, 1]}
  - {name: q, at: [1, 3]}
script:
  - {t: 1, who: p, do: leave}
expect:
  - {who: waits, always: [0, 1], state: seek_spot, travelled: 0}
  - {who: goes, t: 1, state: seek_spot, travelled: {over: 4.5}}
  - {who: waits, state: disguised, near: [24, 1], within: 0}
