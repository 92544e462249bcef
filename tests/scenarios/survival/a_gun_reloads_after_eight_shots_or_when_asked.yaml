seconds: 9
players: [{name: p, at: [4, 2]}]
script:
  - {t: 0, who: p, do: reload}
  - {t: 0.5, who: p, do: shoot, every: 0.5, until: 6}
  - {t: 6.5, who: p, do: reload}
  - {t: 7, who: p, do: shoot}
  - {t: 7.2, who: p, do: strike}
  - {t: 8, who: p, do: shoot}
expect:
  - {who: p, t: 0, event: act, outcome: no_need}
  - {who: p, event: shot, between: [0, 4], times: 8}
  - {who: p, event: act, outcome: reloading, between: [4.1, 5.1], times: 2}
  - {who: p, event: shot, between: [5.2, 6], times: 2}
  - {who: p, t: 7, event: act, outcome: reloading}
  - {who: p, t: 7.2, event: cue, name: strike}
  - {who: p, t: 8, event: shot}
  - {who: p, has: {ammo: 13}}
map: |
  ##############
  #.F..........#
  #............#
  ##############
