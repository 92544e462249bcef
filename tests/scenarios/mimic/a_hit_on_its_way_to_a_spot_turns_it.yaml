# It does not run on while it is shot in the back.
seconds: 4
map: |
  ################################
  #.............................m#
  ################################
creatures: [{name: m, kind: mimic, at: [7, 1]}]
players: [{name: p, at: [1, 1]}]
script:
  - {t: 0.5, who: p, do: shoot, target: m}
expect:
  - {who: m, enters: chase, from: seek_spot, between: [0.5, 0.6]}
  - {who: p, event: hit, by: m}
