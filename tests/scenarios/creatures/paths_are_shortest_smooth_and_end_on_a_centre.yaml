# The way round the wall is 10.5 cells with diagonals, and 14 without. It is walked at an even
# pace.
seeds: 3
seconds: 8
brains:
  visitor:
    memory: {goal: place}
    initial: waiting
    states:
      waiting:
        transitions:
          - {when: {near: enemy, within: 90}, then: {set: goal, to: enemy}, to: going}
      going:
        do: {go: goal}
        transitions:
          - {when: done, to: arrived}
          - {when: failed, to: gave_up}
      arrived: {do: stand}
      gave_up: {do: stand}
kinds:
  visitor: {brain: visitor, faction: wolves, hunts: [players]}
map: |
  ###########
  #....#....#
  #....#....#
  #....#....#
  #.........#
  #.........#
  ###########
creatures:
  - {name: v, kind: visitor, at: [1, 1]}
players:
  - {name: p, at: [9, 1]}
expect:
  - {who: v, state: arrived, near: [9, 1], within: 0, travelled: [10.4, 10.5]}
  - {who: v, always: [0.5, 5], speed: [1.85, 2.15]}
  - {who: v, between: [0, 3], heading: south_east}
