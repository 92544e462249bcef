# Told that the nearest cell will do, it goes to the shore.
seeds: 3
seconds: 6
brains:
  visitor:
    memory: {goal: place}
    initial: waiting
    states:
      waiting:
        transitions:
          - {when: {near: enemy, within: 90}, then: {set: goal, to: enemy}, to: going}
      going:
        do: {go: goal, or_nearest: true}
        transitions:
          - {when: done, to: arrived}
          - {when: failed, to: gave_up}
      arrived: {do: stand}
      gave_up: {do: stand}
kinds:
  visitor: {brain: visitor, faction: wolves, hunts: [players]}
map: |
  ########################
  #...........~~~........#
  #...........~~~........#
  #...........~~~........#
  #...........~~~........#
  #...........~~~........#
  #...........~~~........#
  #...........~~~........#
  ########################
creatures:
  - {name: v, kind: visitor, at: [2, 2]}
players:
  - {name: p, at: [20, 4]}
expect:
  - {who: v, state: arrived, near: [11, 4], within: 0}
