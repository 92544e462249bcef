# The player is pulled out in the tick in which they hide, two cells from where they stood.
seconds: 2
map: |
  #######
  #..H..#
  #######
brains:
  snatcher:
    reactions:
      - when: [saw_hide: enemy, pull_out: enemy]
        then: {cue: grab}
    tree: stand
kinds:
  snatcher: {brain: snatcher, faction: snatchers, hunts: [players]}
creatures:
  - {kind: snatcher, at: [4, 1]}
players:
  - {name: p, at: [1, 1]}
script:
  - {t: 1, who: p, do: hide}
expect:
  - {who: p, t: 1, near: [3, 1], within: 0}
  - {who: snatcher, t: 1, event: cue, name: grab}
