# A player sneaks at 1.5 cells a second, walks at 3 and sprints at 5.5, diagonally too.
seconds: 8
map_file: ../field.txt
players:
  - {name: sneaker, at: [1, 1]}
  - {name: walker, at: [1, 3]}
  - {name: sprinter, at: [1, 5]}
  - {name: slanter, at: [1, 7]}
script:
  - {t: 1, who: sneaker, do: sneak, to: [10, 1]}
  - {t: 1, who: walker, do: walk, to: [19, 3]}
  - {t: 1, who: sprinter, do: sprint, to: [34, 5]}
  - {t: 1, who: slanter, do: walk, to: [14, 20]}
expect:
  - {who: player, t: 0, health: 100, facing: east, has: {knife: 1, pistol: 1, ammo: {at_least: 1}}}
  - {who: sneaker, always: [1, 6.5], speed: [1.49, 1.51]}
  - {who: [walker, slanter], always: [1, 6.5], speed: [2.99, 3.01]}
  - {who: sprinter, always: [1, 6.5], speed: [5.49, 5.51]}
  - {who: sneaker, near: [10, 1], within: 0.08}
  - {who: walker, near: [19, 3], within: 0.08}
  - {who: sprinter, near: [34, 5], within: 0.08}
