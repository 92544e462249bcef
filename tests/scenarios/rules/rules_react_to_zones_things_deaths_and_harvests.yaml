seconds: 12
brains:
  watch:
    player: {flags: [steps]}
    reactions:
      - {name: came, when: joined, then: {tell: "Hello, {player}."}}
      - {name: in, when: {entered: mat}, then: {add: 1, to: player.steps}}
      - {name: out, when: {exited: mat}}
      - {name: pull, when: {used: lever}, then: {open_door: hatch}}
      - {name: kill, when: {died: deer}, then: {give: ammo, count: 3}}
      - {name: fall, when: {died: player}, then: {give: bandage}}
      - {name: loot, when: {harvested: hide}, then: {take_away: knife}}
    states: {running: {do: stand}}
world:
  rules: watch
  objects:
    - {class: zone, name: mat, at: [3, 1], to: [3, 3]}
    - {class: zone, name: mat, at: [4, 1], to: [4, 3]}
    - {class: prop, name: lever, kind: crate, at: [7, 1]}
    - {class: door, name: hatch, at: [8, 2], key: medkit}
creatures: [{name: d, kind: deer, at: [6, 3], with: {speed: {walk: 0, run: 0}}}]
players: [{name: p, at: [1, 1]}, {name: q, at: [1, 3]}]
script:
  - {t: 1, who: p, do: walk, to: [6, 1]}
  - {t: 4, who: p, do: use}
  - {t: 5, who: d, do: damage, amount: 99, by: p}
  - {t: 5.5, who: p, do: walk, to: [6, 2]}
  - {t: 7, who: p, do: harvest, item: raw_meat}
  - {t: 8, who: p, do: harvest, item: hide}
  - {t: 9, who: q, do: damage, amount: 100}
expect:
  - {event: announce, text: "Hello, q.", player: q, t: 0}
  - {event: rule, rule: in, player: p, why: [entered mat], times: 1}
  - {event: rule, rule: out, player: p, times: 1}
  - {who: p, flags: {steps: 1}}
  - {who: q, flags: {steps: 0}}
  - {event: door, did: open, t: 4}
  - {who: p, t: 5, has: {ammo: 27}}
  - {who: p, t: 7.5, has: {knife: 1}}
  - {who: p, t: 8, has: {knife: 0}}
  - {who: q, alive: false, has: {bandage: 1}}
map: |
  ################
  #.......#......#
  #.......+......#
  #.......#......#
  ################
