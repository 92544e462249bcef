# Both stare at whoever hit them. A facing goes to every client, so the one that could not watch
# the player hide must not turn to the closet.
seeds: 3
seconds: 3
brains:
  starer:
    initial: idle
    states:
      idle:
        transitions: [{when: {event: hit}, then: {set: target, to: hit}, to: stare}]
      stare:
        do: {watch: target}
kinds:
  blind: {brain: starer, faction: wolves, hunts: [players], health: 50, sight.cells: 0}
  sighted: {extends: blind, sight: {cells: 10, degrees: 360}}
map: |
  .H.
  ...
creatures:
  - {name: b, kind: blind, at: [0, 1], facing: west}
  - {name: s, kind: sighted, at: [2, 1], facing: east}
players:
  - {name: p, at: [1, 1]}
script:
  - {t: 0.5, who: b, do: damage, amount: 1, by: p}
  - {t: 0.5, who: s, do: damage, amount: 1, by: p}
  - {t: 1.5, who: p, do: hide}
expect:
  - {who: b, always: [1.2, 3], facing: east}
  - {who: s, t: 1.2, facing: west}
  - {who: s, t: 3, facing: north_west}
