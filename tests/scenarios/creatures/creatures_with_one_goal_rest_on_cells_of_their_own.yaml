# Five go to one cell, and two even start on one.
seeds: 3
seconds: 10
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
  ##############
  #............#
  #............#
  #............#
  #............#
  #............#
  #............#
  #............#
  ##############
creatures:
  - {kind: visitor, at: [1, 1]}
  - {kind: visitor, at: [1, 3]}
  - {kind: visitor, at: [1, 3]}
  - {kind: visitor, at: [1, 5]}
  - {kind: visitor, at: [1, 7]}
players:
  - {name: p, at: [9, 4]}
expect:
  - {who: visitor, state: arrived, near: p, within: 1.5, from: visitor, distance: {at_least: 1}}
