# Even with one node a tick to search with, it knows at once that there is no way over the water.
seeds: 3
seconds: 2
world: {path_budget: 1}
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
  - {name: v, kind: visitor, at: [2, 4]}
players:
  - {name: p, at: [20, 4]}
expect:
  - {who: v, enters: gave_up, between: [0, 0.5]}
  - {who: v, travelled: 0}
