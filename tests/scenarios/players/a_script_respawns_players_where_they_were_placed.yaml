# The map has no spawn. One is alive, one dies a moment before, and one in the very same tick.
seconds: 3
map: |
  ##########
  #........#
  #........#
  #........#
  ##########
players:
  - {name: living, at: [1, 1], items: {hide: 1}}
  - {name: dead, at: [1, 2]}
  - {name: dying, at: [1, 3]}
script:
  - {t: 0, who: [living, dead, dying], do: walk, to: [8, 2]}
  - {t: 1, who: living, do: damage, amount: 40}
  - {t: 1.9, who: dead, do: damage, amount: 100}
  - {t: 2, who: dying, do: damage, amount: 100}
  - {t: 2, who: [living, dead, dying], do: respawn}
  - {t: 2, who: dying, do: teleport, to: [4, 3]}
expect:
  - {who: living, always: [2, 3], near: [1, 1], within: 0, health: 100, has: {knife: 1, hide: 0}}
  - {who: living, event: corpse, times: 0}
  - {who: dead, always: [2, 3], near: [1, 2], within: 0, health: 100}
  - {who: dying, t: 2.05, near: [1, 3], within: 0, health: 100}
  - {who: dying, always: [2.1, 3], near: [4, 3], within: 0}
  - {who: [dead, dying], event: corpse}
