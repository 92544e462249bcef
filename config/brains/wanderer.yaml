# About the smallest brain there is: walk a little way, pause, and go again.

memory:
  goal: place

states:
  wander:
    do:
      repeat:
        - pick: goal
          from: cells
          around: self
          beyond: 3
          within: 8
          where: [reachable, vacant]
        - {go: goal, straight: true}
        - wait: {random: 1, to: 3}
