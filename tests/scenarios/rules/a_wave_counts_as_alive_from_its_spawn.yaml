# The changed flag makes the rules decide again in the tick of the spawn, before any deer exists.
seconds: 3
map: |
  ########
  #......#
  #......#
  ########
brains:
  waves:
    world: {flags: [wave]}
    states:
      fighting:
        enter: [{add: 1, to: world.wave}, {spawn: deer, at: pen, count: world.wave}]
        transitions:
          - {when: {is: {alive: deer}, at_most: 0}, to: fighting}
world:
  rules: waves
  objects: [{class: zone, name: pen, at: [1, 1], to: [6, 2]}]
script:
  - {t: 1, who: deer, do: damage, amount: 1000}
expect:
  - {t: 0.9, flags: {wave: 1}}
  - {t: 3, flags: {wave: 2}}
  - {t: 3, who: deer, how_many: 2}
  - {event: overrun, times: 0}
