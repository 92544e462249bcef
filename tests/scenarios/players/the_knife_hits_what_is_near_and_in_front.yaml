# A strike of the knife does 15 to one creature in reach and in front, and cannot be hurried.
seconds: 7
map: |
  ############
  #..........#
  #..........#
  #..........#
  ############
creatures:
  - {name: near, kind: bear, at: [4, 2]}
  - {name: far, kind: bear, at: [7, 2]}
players:
  - {name: p, at: [3, 2]}
script:
  - {t: 0, who: bear, do: freeze}
  - {t: 1, who: p, do: strike, target: near}
  - {t: 1.05, who: p, do: strike, target: near}
  - {t: 3, who: p, do: strike, to: [1, 2]}
  - {t: 4, who: near, do: teleport, to: [10, 3]}
  - {t: 5, who: p, do: strike, target: far}
expect:
  - {who: near, t: 1, event: hit, by: p, amount: 15}
  - {who: p, t: 1.05, event: act, outcome: too_soon}
  - {who: p, t: 3, event: act, outcome: missed}
  - {who: p, t: 5, event: act, outcome: missed}
  - {who: near, health: 185}
  - {who: far, health: 200}
