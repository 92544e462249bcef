# The line is 8.5 cells. A path, of diagonals and then a row, would be 9.2.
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
        do: {go: goal, straight: true}
        transitions:
          - {when: done, to: arrived}
      arrived: {do: stand}
kinds:
  visitor: {brain: visitor, faction: wolves, hunts: [players]}
map: |
  ###########
  #.........#
  #.........#
  #.........#
  #.........#
  ###########
creatures:
  - {name: v, kind: visitor, at: [1, 1]}
players:
  - {name: p, at: [9, 4]}
expect:
  - {who: v, state: arrived, near: [9, 4], within: 0, travelled: [8.5, 8.6]}
