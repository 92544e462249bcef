seconds: 3
brains:
  loop:
    world: {flags: [a]}
    reactions:
      - {name: start, when: {entered: mat}, then: {add: 1, to: world.a}}
      - {name: echo, when: {changed: world.a}, then: {add: 1, to: world.a}}
    states: {running: {do: stand}}
world:
  rules: loop
  objects: [{class: zone, name: mat, at: [3, 1]}]
players: [{name: p, at: [1, 1]}]
script: [{t: 1, who: p, do: teleport, to: [3, 1]}]
expect:
  - {event: overrun, rule: echo, t: 1}
  - {event: overrun, times: 1}
  - {flags: {a: 257}}
map: |
  ################
  #.......#......#
  #.......+......#
  #.......#......#
  ################
