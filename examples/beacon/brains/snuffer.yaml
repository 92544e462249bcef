# It makes for the beacon and smothers it. It turns on whoever hurts it, but not for long.

settings:
  smother: {default: 1, about: The fuel that it puts out each second.}
  grudge_seconds: {default: 4, about: How long it chases whoever hurt it.}

world:
  flags: [fuel]  # The same flag as in the rules.

memory:
  flame: place

any:
  - from: [drawn, smother]
    when: {event: hit}
    then: {set: target, to: hit}
    to: lash_out

states:
  drawn:
    mood: suspicious
    do:
      - {pick: flame, from: props, within: 96, where: {named: Beacon}}
      - {go: flame, stop_within: 2, or_nearest: true}
    transitions:
      - {when: done, to: smother}

  smother:
    mood: hostile
    enter: [face: flame, cue: hiss]
    do:
      repeat:
        - wait: 1
        - {add: {multiply: $smother, by: -1}, to: world.fuel}

  lash_out:
    mood: hostile
    do:
      repeat:
        priority:
          - {if: {in_reach: target}, do: {strike: target}}
          - chase: target
    transitions:
      - when: {either: [after: $grudge_seconds, gone: target]}
        then: {clear: target}
        to: drawn
