# The player sneaks up until the deer bolts, and then runs it down.
seeds: 30
seconds: 45
map_file: ../field.txt
creatures:
  - {name: d, kind: deer, at: [64, 48]}
players:
  - {name: p, at: [50, 48]}
script:
  - {who: p, do: sneak, target: d}
  - {when: {who: d, state: flee}, who: p, do: sprint, target: d}
  - {when: {who: d, alive: true, near: p, within: 1.5}, every: 0.1, who: p, do: strike, target: d}
expect:
  - {who: d, event: corpse, by: p, at_least: 50%}
