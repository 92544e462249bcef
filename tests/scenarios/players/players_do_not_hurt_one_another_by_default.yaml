# Shots and strikes pass other players by, unless the world says otherwise.
seconds: 4
map: |
  ########
  #......#
  ########
players:
  - {name: p, at: [1, 1]}
  - {name: q, at: [2, 1]}
script:
  - {t: 1, who: p, do: shoot, target: q}
  - {t: 3, who: p, do: strike, target: q}
expect:
  - {who: p, event: act, outcome: missed, times: 2}
  - {who: q, health: 100}
