seconds: 14
map: |
  ################
  #.......#......#
  #.......+......#
  #.......#......#
  ################
items:
  key: {}
brains:
  quest:
    world: {flags: [wins]}
    states:
      seeking:
        enter:
          - {pick: target, from: containers}
          - {give: key, to: it}
          - objective: Find the key.
        transitions:
          - when: {everyone: {in_zone: outside}}
            then: [{add: 1, to: world.wins}, announce: "Out, {world.wins} times."]
            to: won
      won:
        transitions:
          - {when: {after: 2}, then: [confiscate: key, reset_world], to: seeking}
world:
  rules: quest
  player_spawns: [[1, 1]]
  objects:
    - {class: door, at: [8, 2], key: key}
    - {class: container, at: [3, 3]}
    - {class: zone, name: outside, at: [12, 1], to: [14, 3]}
players: [{name: p, at: [7, 2]}]
script:
  - {t: 0.5, who: p, do: use}
  - {t: 1, who: p, do: walk, to: [3, 2]}
  - {t: 3, who: p, do: harvest, item: key}
  - {t: 3.5, who: p, do: walk, to: [13, 2]}
  - {t: 5.5, who: p, do: use}
expect:
  - {who: p, t: 0.5, event: act, outcome: locked}
  - {who: p, t: 3, has: {key: 1}}
  - {who: p, t: 5.5, event: door, did: unlock}
  - {who: p, t: 8, near: [13, 2]}
  - {who: p, t: 10, near: [1, 1], has: {key: 0}}
  - {event: door, did: lock, between: [8, 10]}
  - {t: 10, total: {key: 1}}
