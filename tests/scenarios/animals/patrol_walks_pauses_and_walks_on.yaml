# On patrol an animal walks to a cell not far off, pauses, and does so again.
seeds: 20
seconds: 90
map_file: ../field.txt
creatures:
  - {name: b, kind: bear, at: [64, 48]}
expect:
  - {who: b, always: true, state: patrol, mood: calm, speed: {under: 1.7}}
  - {who: b, between: [0, 20], speed: [1.4, 1.6]}
  - {who: b, between: [10, 45], still_for: {at_least: 0.9}}
  - {who: b, between: [45, 90], still_for: {at_least: 0.9}}
  - {who: b, always: true, still_for: {under: 15}}
  - {who: b, always: [0, 4], near: [64, 48], within: 7}
  - {who: b, always: true, near: [64, 48], within: 45}
  - {who: b, travelled: {over: 40}}
  - {who: b, x: {over: 64.5}, at_least: 15%, at_most: 85%}
