# Two fatal blows in one tick make one corpse. One who dies in a doorway lies clear of the door.
seeds: 3
seconds: 5
map: |
  #########
  #..../..#
  #########
creatures:
  - {name: w, kind: wolf, at: [1, 1]}
  - {name: d, kind: deer, at: [5, 1]}
players:
  - {name: p, at: [7, 1]}
script:
  - {t: 0, who: [w, d], do: freeze}
  - {t: 1, who: [w, d], do: damage, amount: 100}
  - {t: 1, who: w, do: damage, amount: 100}
  - {t: 2, who: p, do: use}
expect:
  - {who: [w, d], enters: dead, t: 1, times: 1}
  - {who: [w, d], event: corpse, times: 1}
  - {who: [w, d], always: [1, 5], alive: false, corpse: true, corpses: 2}
  - {who: w, event: corpse, x: 1.5, y: 1.5}
  - {who: d, event: corpse, x: [5, 6], times: 0}
  - {who: p, event: door, did: close}
