# A wolf gives up on a player whom it can see but not get at, and does not start again.
seeds: 5
seconds: 20
map: |
  ####################
  #...........~~~....#
  #...........~~~....#
  #...........~~~....#
  #...........~~~....#
  #...........~~~....#
  ####################
creatures:
  - {name: w, kind: wolf, at: [3, 3]}
players:
  - {name: p, at: [11, 3]}
script:
  - {t: 1, who: p, do: teleport, to: [15, 3]}
expect:
  - {who: w, t: 0.9, state: chase}
  - {who: w, always: [4, 20], state: patrol}
  - {who: p, health: 100}
