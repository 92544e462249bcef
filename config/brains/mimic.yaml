# It passes for furniture until someone comes close. This brain is one behaviour tree: the public
# states are its `report` nodes, and it starts again from the top whenever it ends.

settings:
  spring_cells: {default: 3, about: How near a player may come before it springs.}
  reveal_seconds: {default: 0.5, about: How long it takes to unfold.}
  leap.from_cells: {default: 2.5, about: How near it gets before it leaps.}
  leap.gather_seconds: {default: 0.2, about: The least time that it chases before a leap.}
  leap.cells: {default: 4, about: The farthest that it leaps.}
  leap.seconds: {default: 0.6, about: Its time in the air.}
  leap.height: {default: 1, about: The height of the arc in cells.}
  recover_seconds: {default: 0.8, about: The pause before it attacks again.}
  hide_chance: {default: 30%, most: 1, about: The chance that it goes to hide after a leap.}
  spot_search_cells: {default: 80, about: How far off it looks for a spot.}
  lurk_seconds: {default: 1.5, about: How long it waits when it cannot get to a spot.}

memory:
  last_known: place
  wanted: place
  spot: claim  # Held until the next claim, so that it never uses one spot twice running.
  anger: counter

reactions:
  - when: [angry, not: {sees: target}, {sees: enemy, where: reachable}]
    then: {set: target, to: enemy}

  - when: {sees: target}
    then: {set: last_known, to: target}

tree:
  priority:
    - if: angry
      do:
        priority:
          - if: {sees: target, where: reachable}
            do: [run_at_target, leap_at_target]
          - follow_to_last_sighting
    - [go_to_a_spot, lie_in_wait, spring]
    - lurk

fragments:
  angry: {is: anger}
  calm_down: [clear: anger, clear: target]

  turn_on:
    takes: [whom]
    is:
      - {set: target, to: <whom>}
      - {set: last_known, to: <whom>}

  go_to_a_spot:
    report: seek_spot
    mood: suspicious
    do:
      - pick: wanted
        from: mimic_spots
        within: $spot_search_cells
        where: [unclaimed, reachable, not: {near: enemy, of: it, within: $sight.cells}]
        by: path
      - first_step_to: wanted
        where: {not: {near: enemy, of: it, within: $spring_cells}}
      - {claim: wanted, as: spot}
      - {go: spot, gait: run}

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

  someone_close: {sees: enemy, where: {near: it, within: $spring_cells}}

  spring:
    report: reveal
    mood: hostile
    enter: [face: target, cue: sting]
    do: [wait: $reveal_seconds, {count: anger, to: 1}]

  can_leap: [{in_reach: target, reach: $leap.from_cells}, straight_to: target]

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
          try: {leap: target, seconds: $leap.seconds, height: $leap.height, cells: $leap.cells}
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

  # No spot is to be had. It fights whoever is about, and otherwise tries again.
  lurk:
    report: seek_spot
    mood: suspicious
    do:
      - during: $lurk_seconds
        do: {wait_until: {event: hit}}
      - try:
          - first:
              - [event: hit, turn_on: hit]
              - [{sees: enemy, where: reachable}, turn_on: enemy]
          - {count: anger, to: 1}
