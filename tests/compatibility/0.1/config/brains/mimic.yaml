# It passes for furniture until someone comes close. This brain is one behaviour tree: the public
# states are its `report` nodes, and it starts again from the top whenever it ends.

settings:
  spring_cells: {default: 3, about: How near a player may come before it springs.}
  reveal_seconds: {default: 0.5, about: How long it takes to unfold.}
  leap.from_cells: {default: 2.5, about: How near it gets before it leaps.}
  leap.gather_seconds: {default: 0.2, about: The least time that it chases before a leap.}
  leap.cells: {default: 4, about: The farthest that it leaps.}
  leap.short_cells: {default: 0.8, about: How far short of the player it aims to land.}
  leap.seconds: {default: 0.6, about: Its time in the air.}
  leap.height: {default: 1, about: The height of the arc in cells.}
  recover_seconds: {default: 0.8, about: The pause before it attacks again.}
  hide_chance: {default: 30%, most: 1, about: The chance that it goes to hide after a leap.}
  spot_search_cells: {default: 96, most: 96, about: The longest walk that it takes to a spot.}
  lurk_seconds: {default: 1.5, about: How long it waits when it cannot set off for a spot.}

memory:
  last_known: place
  wanted: place
  spot: claim  # Held until the next claim, so that it never uses one spot twice running.
  anger: counter

reactions:
  # When it loses its target, anyone else in view will do.
  - when: [angry, not: can_get_at_target, sees_prey]
    then: {set: target, to: enemy}

  - when: {sees: target}
    then: {set: last_known, to: target}

tree:
  priority:
    - if: angry
      do:
        priority:
          - if: can_get_at_target
            do: [run_at_target, leap_at_target]
          - follow_to_last_sighting
    - steps:
        - go_to_a_spot
        - lie_in_wait
        - spring
    - fight_or_try_again

fragments:
  # Hiding.
  go_to_a_spot:
    report: seek_spot
    mood: suspicious
    do:
      if: {not: {event: hit}}
      do:
        - first:
            - claim_a_spot
            - [wait: $lurk_seconds, claim_a_spot]
        - {go: spot, gait: run}

  claim_a_spot:
    - pick: wanted
      from: mimic_spots
      within: $spot_search_cells
      longest_walk: $spot_search_cells
      where:
        - unclaimed
        - vacant
        - not: {near: enemy, of: it, within: $sight.cells}
      by: path
    - first_step_to: wanted
      where:
        not: {near: enemy, of: it, within: $spring_cells}
    - {claim: wanted, as: spot}

  lie_in_wait:
    disguised_as: spot
    do:
      report: disguised
      mood: calm
      do:
        - wait_until: {either: [event: hit, someone_close]}
        - first:
            - [someone_close, turn_on: enemy]
            - turn_on: hit

  # It was hit on its way, or no spot is to be had.
  fight_or_try_again:
    first:
      - [event: hit, turn_on: hit, get_angry]
      - [sees_prey, turn_on: enemy, get_angry]
      - wait: $decide_every

  # Fighting.
  spring:
    report: reveal
    mood: hostile
    enter: {face: last_known}
    do: [wait: $reveal_seconds, get_angry]

  run_at_target:
    report: chase
    mood: hostile
    do:
      together:
        - [wait: $leap.gather_seconds, wait_until: can_leap]
        - {chase: target, straight: true}

  leap_at_target:
    atomic:  # Losing sight must not stop it in mid-air.
      - report: leap
        do:
          try:
            leap: target
            seconds: $leap.seconds
            height: $leap.height
            cells: $leap.cells
            short: $leap.short_cells
      - report: recover
        do:
          - wait: $recover_seconds
          - try: [chance: $hide_chance, calm_down]

  follow_to_last_sighting:
    report: chase
    mood: hostile
    do:
      - try: {go: last_known, gait: run, or_nearest: true}
      - calm_down

  # What it knows and feels.
  someone_close: {sees: enemy, where: {near: it, within: $spring_cells}}
  sees_prey: {sees: enemy, where: reachable}
  can_get_at_target: {sees: target, where: reachable}
  can_leap: [{in_reach: target, reach: $leap.from_cells}, straight_to: target]

  angry: {is: anger}
  get_angry: [{count: anger, to: 1}, {cue: sting, carries: 24}]
  calm_down: [clear: anger, clear: target]
  turn_on:
    takes: [whom]
    is:
      - {set: target, to: <whom>}
      - {set: last_known, to: <whom>}
