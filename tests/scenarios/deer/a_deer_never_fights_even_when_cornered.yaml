# Penned and hurt, a deer still only flees.
seeds: 5
seconds: 20
map: |
  ######
  #....#
  #....#
  #....#
  ######
creatures:
  - {name: d, kind: deer, at: [1, 1]}
players:
  - {name: p, at: [2, 2]}
script:
  - {t: 1, every: 2, who: d, do: damage, amount: 1, by: p}
expect:
  - {who: d, never: [chase, attack]}
  - {who: d, always: [0.5, 20], state: flee, morale: 0}
  - {who: p, event: hit, times: 0}
