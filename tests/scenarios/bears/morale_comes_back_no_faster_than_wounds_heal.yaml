# Four bears are hurt alike. Morale follows the healing, and never passes its own rate of 1 a
# second.
seeds: 5
seconds: 21
map_file: ../field.txt
creatures:
  - {name: unhealing, kind: bear, at: [20, 20], with: {heal_per_second: 0}}
  - {name: slow, kind: bear, at: [100, 20], with: {heal_per_second: 1}}
  - {name: quick, kind: bear, at: [20, 80], with: {heal_per_second: 50}}
  - {name: usual, kind: bear, at: [100, 80]}
script:
  - {t: 1, who: bear, do: damage, amount: 170}
expect:
  - {who: unhealing, health: 30, morale: [31.9, 32.1]}
  - {who: slow, health: [49, 51], morale: [39.5, 40.5]}
  - {who: quick, health: 200, morale: [51, 53]}
  - {who: usual, health: {over: 30}, morale: {over: 32}}
