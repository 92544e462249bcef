# It picks the nearest player through walls, but not the one in the closet.
seconds: 8
map: |
  ###############
  #.H.#.........#
  #.............#
  ###############
brains:
  bloodhound:
    memory: {quarry: entity}
    tree:
      repeat:
        - {wait: 1}
        - {pick: quarry, from: players, within: 20, by: distance}
        - {go: quarry}
kinds:
  bloodhound: {extends: wolf, brain: bloodhound, hunts: []}
creatures:
  - {name: b, kind: bloodhound, at: [6, 1]}
players:
  - {name: hider, at: [2, 1]}
  - {name: other, at: [13, 1]}
script:
  - {t: 0.1, who: hider, do: hide}
expect:
  - {who: b, always: true, x: {over: 6}}
  - {who: b, near: other, within: 1.5}
