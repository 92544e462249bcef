# A new creature with no new code: the animals' brain with the stalker's way with doors. The plain
# wolf in the other corridor is kept out.
seconds: 9
brains:
  door_wolf: {include: [animal, doors]}
kinds:
  door_wolf: {extends: wolf, brain: door_wolf, remember_seconds: 8}
map: |
  #############
  #......./...#
  #############
  #......./...#
  #############
creatures:
  - {name: clever, kind: door_wolf, at: [1, 1]}
  - {name: plain, kind: wolf, at: [1, 3], with: {remember_seconds: 8}}
players:
  - {name: p, at: [10, 1]}
  - {name: q, at: [10, 3]}
script:
  - {t: 0.4, who: player, do: use}
expect:
  - {who: clever, event: door, did: bang, between: [1, 4], times: 3}
  - {who: clever, event: door, did: open, between: [4.1, 4.7]}
  - {who: clever, always: [0.5, 4.5], state: chase}
  - {who: p, event: hit, by: clever, amount: 8}
  - {who: plain, event: door, times: 0}
  - {who: q, health: 100}
