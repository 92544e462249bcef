# Wolves, bears and deer. They differ only in their numbers and in whom they hunt and fear:
# a deer starts with no morale, so it flees whatever it detects.

include: [roaming, morale]

settings:
  heal_per_second: {default: 0, about: Health regained while on patrol.}
  flee.scatter_degrees:
    default: 0
    most: 180
    about: How widely a group fans out as it flees.
  chase.give_up_seconds:
    default: 15
    about: How long it runs after someone without getting a strike in.
  chase.rest_seconds: {default: 6, about: How long it ignores prey after giving up.}
  fed_seconds: {default: 90, about: How long a kill keeps its group from hunting other creatures.}

memory:
  gave_up: stamp

group:
  memory:
    fed: stamp

initial: patrol

any:
  - from: [patrol, chase, attack]
    when: [morale_low, detects: threat]
    then: [clear: target]
    to: flee

  - from: [chase, attack]
    when: morale_low
    to: patrol

states:
  patrol:
    mood: calm
    enter: [clear: target]
    do:
      together:
        - stroll_with_group
        - recover_morale: $morale.per_second
        - heal: $heal_per_second
    transitions:
      - when:
          - not: morale_low
          - either: [rested, event: hit]
          - detects: enemy
            where: [reachable, worth_chasing]
        then: {set: target, to: enemy}
        to: chase

  chase:
    mood: hostile
    enter: [cue: growl]
    do: {chase: target}
    transitions:
      - when: {not: {detects: target}}
        to: patrol
      - when: {in_reach: target}
        to: attack
      - when: {not: {reachable: target}}
        to: patrol
      - when: {after: $chase.give_up_seconds}
        then: {stamp: gave_up}
        to: patrol

  attack:
    mood: hostile
    do:
      repeat:
        - in_reach: target
        - try: {strike: target}
        - {chase: target, for: $attack.cooldown_seconds}
      until: failure
    transitions:
      - when: {gone: target}
        then: [stamp: group.fed, gather_here]
        to: patrol
      - when: done
        to: chase

  flee:
    mood: suspicious
    do: {flee: threat, scatter: $flee.scatter_degrees}
    transitions:
      - when: {not: {detects: threat}}
        then: gather_here
        to: patrol

fragments:
  rested: {since: gave_up, over: $chase.rest_seconds}
  worth_chasing:
    either: [is_player, {since: group.fed, over: $fed_seconds}, {same: hit}]
