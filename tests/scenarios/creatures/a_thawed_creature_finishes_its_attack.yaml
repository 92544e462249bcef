# A whole pack is frozen part of the way through a wind-up of 2 s. The rest of it runs after the
# thaw.
seeds: 3
seconds: 14
map: |
  #######
  #.....#
  #.....#
  #.....#
  #######
creatures:
  - {kind: wolf, group: pack, at: [2, 2], with: &slow {attack.wind_up_seconds: 2}}
  - {kind: wolf, group: pack, at: [4, 2], with: *slow}
players:
  - {name: p, at: [3, 2]}
script:
  - {t: 1.5, who: wolf, do: freeze}
  - {t: 11.5, who: wolf, do: thaw}
expect:
  - {who: wolf, always: [1, 14], state: attack, target: p}
  - {who: wolf, event: cue, name: wind_up, between: [0, 12], times: 1}
  - {who: p, event: hit, between: [0, 11.95], times: 0}
  - {who: p, event: hit, between: [12, 12.6], times: 2}
