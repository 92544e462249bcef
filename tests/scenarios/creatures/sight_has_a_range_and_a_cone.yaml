# Each watcher faces east and sees 8 cells in a cone of 90 degrees. The limits are included.
seeds: 3
seconds: 1
brains:
  watcher:
    initial: idle
    states:
      idle:
        transitions: [{when: {sees: enemy}, to: alert}]
      alert:
        transitions: [{when: {not: {sees: enemy}}, to: idle}]
kinds:
  watcher: {brain: watcher, faction: wolves, hunts: [players], sight: {cells: 8, degrees: 90}}
map_file: ../field.txt
creatures:
  - {name: at_8, kind: watcher, at: [10, 20]}
  - {name: at_9, kind: watcher, at: [30, 20]}
  - {name: at_45_degrees, kind: watcher, at: [50, 20]}
  - {name: at_51_degrees, kind: watcher, at: [70, 20]}
  - {name: behind, kind: watcher, at: [90, 20]}
players:
  - {at: [18, 20]}
  - {at: [39, 20]}
  - {at: [54, 24]}
  - {at: [74, 25]}
  - {at: [88, 20]}
expect:
  - {who: [at_8, at_45_degrees], state: alert}
  - {who: [at_9, at_51_degrees, behind], never: alert}
