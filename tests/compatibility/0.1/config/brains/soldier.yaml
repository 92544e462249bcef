# A cover shooter. A squad shares what it knows, and acts on where a player was last seen, never on
# where they really are.

include: [doors, post]

settings:
  spot.seconds: {default: 2, about: Unbroken sight that spotting takes at full range.}
  spot.instant_cells: {default: 3, about: Spotting is instant this near.}
  lost_seconds: {default: 8, about: How long it fights on with no sighting.}
  detour: {default: 2, least: 1, about: It walks up to this many times as far as it looks.}
  empty_seconds: {default: 1, about: How stale a sighting must be for its place to count as empty.}
  keep_target_seconds: {default: 2, about: How slow it is to change its target.}
  glance_seconds: {default: 0.5, about: How long it looks round at someone who hits it.}
  rank_every: {default: 5, about: Seconds between sortings of the squad by distance.}
  patrol.pause_seconds: {default: 2, about: The pause at each waypoint.}
  patrol.alert_pause_seconds: {default: 1, about: The same once the squad is alerted.}
  search.cells: {default: 8, about: How far around a place it searches.}
  search.places: {default: 4, about: How many hiding places and covers it searches.}
  search.apart_cells: {default: 2, about: The least gap between covers that it searches.}
  search.look_seconds: {default: 1.5, about: How long it looks around at each.}
  gun.damage: {default: 10, about: Of one hit.}
  gun.range_cells: {default: 15, about: How far it shoots.}
  gun.error_cells: {default: 2, about: The most by which it misses at full range.}
  gun.close_cells: {default: 1.5, about: It shoots if a shot can get this close to the place.}
  gun.magazine: {default: 8, least: 1, about: Shots between reloads.}
  gun.top_up_after: {default: 6, about: In cover it reloads once it has fired this many.}
  gun.reload_seconds: {default: 1.5, about: How long a reload takes.}
  fire.every: {default: 0.5, least: 0.05, about: Seconds between decisions to shoot.}
  fire.exposed_chance: {default: 85%, most: 1, about: Of shooting at an exposed player.}
  fire.covered_chance: {default: 50%, most: 1, about: Of shooting at one behind cover.}
  fire.force_seconds: {default: 3, about: After this long without a shot it fires regardless.}
  fire.burst_least: {default: 2, about: The fewest shots before it takes cover.}
  fire.burst_most: {default: 5, about: The most.}
  fire.move_cells: {default: 6, about: How far off it looks for a place to shoot from.}
  fire.room_cells: {default: 1, about: The gap that it likes between itself and a mate.}
  cover.first_chance: {default: 40%, most: 1, about: Of taking cover first when a fight starts.}
  cover.empty_chance: {default: 50%, most: 1, about: Of taking cover when the gun is empty.}
  cover.too_close_cells: {default: 4, about: It gets away from a player who is this near.}
  cover.least_cells: {default: 5, about: A cover must be farther than this from the player.}
  cover.pass_cells: {default: 2, about: It will not run this close past the player to reach cover.}
  cover.search_cells: {default: 15, about: How far off it looks for cover.}
  cover.seconds: {default: 1.5, about: How long it stays down.}
  medkit.under: {default: 50%, most: 1, about: The share of health under which it wants to heal.}
  medkit.health: {default: 50, about: What a medkit mends.}
  medkit.seconds: {default: 1, about: How long using one takes.}
  medkit.search_cells: {default: 25, about: How far off it looks for a body that has one.}

memory:
  last_known: place
  search_centre: place
  station: claim  # A cover, a place to shoot from, or one that it is searching.
  body: claim
  places_searched: counter
  shots_fired: counter
  burst_left: counter
  choices_made: counter
  last_shot: stamp

# What the squad shares.
group:
  memory:
    known: contacts
    bodies_found: marks
    searched: marks
    alert: counter
  rules:
    - every: $rank_every
      then: {rank_by: group.known}

initial: patrol

reactions:
  # Spotting: by a long enough sight, a touch, a hit or a near miss.
  - when: {sees: enemy, where: {not: already_spotted}, for: time_to_spot}
    then: {report_sighting: enemy}
  - when: {event: touch}
    then: {report_sighting: touch}
  - when: {event: hit}
    then: {report_sighting: hit}
  - when: {event: near_miss}
    then: {report_sighting: near_miss}

  # Someone who is already spotted is recognised at once.
  - then: {keep_track: group.known}
  - from: [combat]
    when: sees_the_place_empty
    then: {lose: target, in: group.known}

  # It keeps to its target while the squad sees them. After that it takes the nearest whom it sees
  # itself, or else whoever was seen last.
  - when: [not: target_seen_lately, {sees: enemy, where: already_spotted}]
    then: {set: target, to: enemy}
  - when: [not: target_seen_lately, squad_has_a_lead]
    then: {set: target, to: group.known}

  # Someone nearer draws its fire, but not so often that it would dither between two.
  - when: {sees: enemy, where: [already_spotted, nearer_than_its_target]}
    then: {set: target, to: enemy}
    cooldown: $keep_target_seconds

  - when: squad_has_a_lead
    then: [{recall: target, in: group.known, as: last_known}, raise_the_alert]

  # It looks round when it is hit by someone nearer than its target.
  - from: [combat]
    when: [event: hit, {nearer: hit, than: last_known}]
    then: {glance: hit, for: $glance_seconds}

  # A hiding place is no use to someone whom it watched get in.
  - from: [investigate]
    when: [saw_hide: enemy, pull_out: enemy]
    then: {report_sighting: enemy}

any:
  - from: [patrol, investigate, combat]
    when: [badly_hurt, not: {has: medkit}, a_body_has_a_medkit]
    to: search_medkit

  - from: [patrol, investigate]
    when: squad_has_a_lead
    to: combat

states:
  patrol:
    mood: calm
    enter: {clear: target}
    do:
      priority:
        - if: [is: group.alert, has_route: alert]
          do: {follow_route: alert, gait: run, pause: $patrol.alert_pause_seconds}
        - {follow_route: usual, pause: $patrol.pause_seconds}
        - keep_post
    transitions:
      - when: [nobody_spotted, finds_a_body]
        then:
          - {mark: it, in: group.bodies_found}
          - raise_the_alert
        to: investigate

  investigate:
    mood: suspicious
    enter: [clear: target, clear: places_searched]
    exit: {clear: station}
    do:
      - try: {go: search_centre, gait: run, or_nearest: true}
      - look_around: $search.look_seconds
      - search_nearby
    transitions:
      - when: done
        to: patrol

  search_medkit:
    mood: suspicious
    exit: {clear: body}
    do:
      if: {has: medkit, who: body}
      do:
        - {go: body, gait: run}
        - {take: medkit, from: body}
    transitions:
      - when: [either: [done, failed], squad_has_a_lead]
        to: combat
      - when: {either: [done, failed]}
        to: patrol

  combat:
    mood: hostile
    enter:
      - {cue: shout, carries: 18}
      - rank_by: group.known
      - stamp: last_shot
      - clear: choices_made
      - clear: group.searched
    exit: {clear: station}
    initial: idle
    transitions:
      - when: [not: squad_has_a_lead, sees_the_place_empty]
        then: {set: search_centre, to: last_known}
        to: investigate
      - when: {not: squad_has_a_lead}
        then: {set: search_centre, to: last_known}
        to: investigate

    states:
      idle:
        exit: {add: 1, to: choices_made}
        do: {watch: last_known}
        transitions:
          - when: [needs_to_heal, finds_cover]
            to: cover
          - when: [too_close, finds_cover]
            to: cover
          - when:
              - first_choice
              - not: must_lead_the_attack
              - chance: $cover.first_chance
              - finds_cover
            to: cover
          - when: no_call_for_cover
            to: fire

      cover:
        do:
          - {go: station, gait: run}
          - crouch:
              together:
                - [heal_if_hurt, top_up_the_gun, wait: $cover.seconds]
                - watch: last_known
        transitions:
          - when: [cover_is_blown, finds_cover]
            to: cover
          - when: {either: [cover_is_blown, failed]}
            to: fire
          - when: done
            to: idle

      fire:
        enter:
          - count: burst_left
            to: {random: $fire.burst_least, to: $fire.burst_most, whole: true}
        do:
          repeat:
            first:
              - [gun_empty, reload]
              - [not: can_reach_the_place, advance]
              - [burst_over, not: {good_to_shoot_from: self}, move_to_a_firing_place]
              - [decides_to_shoot, fire_a_shot, keep_aiming]
              - keep_aiming
        transitions:
          - when: [too_close, finds_cover]
            to: cover
          - when: [needs_to_heal, finds_cover]
            to: cover
          - when: [burst_over, finds_cover]
            to: cover
          - when: [gun_empty, chance: $cover.empty_chance, finds_cover]
            to: cover

fragments:
  # What the squad knows.
  already_spotted: {spotted: it, in: group.known}
  squad_has_a_lead: {spotted: group.known, in: group.known, within: $lost_seconds}
  target_seen_lately: {spotted: target, in: group.known, within: $keep_target_seconds}
  nearer_than_its_target: [not: {same: target}, {nearer: it, than: last_known}]
  nobody_spotted: {gone: group.known}
  raise_the_alert: {count: group.alert, to: 1}
  report_sighting:
    takes: [whom]
    is: {spot: <whom>, in: group.known}
  time_to_spot:
    ramp: distance
    from: $spot.instant_cells
    to: $sight.cells
    end: $spot.seconds
  sees_the_place_empty:
    - not: {spotted: target, in: group.known, within: $empty_seconds}
    - not: {sees: target}
    - in_view: last_known
    - not: {covered: last_known}

  # Searching.
  finds_a_body:
    pick: search_centre
    from: corpses
    where: [of_group, not_in: group.bodies_found, in_view]
    by: distance
  search_nearby:
    repeat:
      - not: {is: places_searched, at_least: $search.places}
      - first:
          - {next_to_search: hiding_places, farther_than: 0}
          - {next_to_search: covers, farther_than: $search.apart_cells}
      - {mark: station, in: group.searched}
      - {add: 1, to: places_searched}
      - try: {go: station}
      - look_around: $search.look_seconds
    until: failure
  next_to_search:
    takes: [source, farther_than]
    is:
      pick: station
      from: <source>
      around: search_centre
      within: $search.cells
      longest_walk: {multiply: $search.cells, by: $detour}
      where:
        - not_in: group.searched
        - not: {near: it, within: <farther_than>}
      by: path

  # Getting a line of fire.
  can_reach_the_place: {can_shoot: last_known, range: $gun.range_cells, close: $gun.close_cells}
  good_to_shoot_from:
    takes: [place]
    is:
      - {can_shoot: last_known, from: <place>, range: $gun.range_cells}
      - {vacant: <place>, room: $fire.room_cells}
  move_to_a_firing_place:
    - pick: station
      from: cells
      within: $fire.move_cells
      longest_walk: {multiply: $fire.move_cells, by: $detour}
      where:
        - not: {near: it, of: last_known, within: $cover.too_close_cells}
        - good_to_shoot_from: it
      by: path
    - if: {can_shoot: last_known, from: station, range: $gun.range_cells}
      do: {go: station, gait: run}
  advance:
    first:
      - move_to_a_firing_place
      - - clear: station
        - together:
            - wait: $fire.every
            - {go: last_known, gait: run, or_nearest: true}

  # Shooting.
  gun_empty: {is: shots_fired, at_least: $gun.magazine}
  burst_over: {is: burst_left, at_most: 0}
  target_exposed: [sees: target, not: {covered: target}]
  decides_to_shoot:
    either:
      - {since: last_shot, over: $fire.force_seconds}
      - chance:
          choose: $fire.exposed_chance
          when: target_exposed
          otherwise: $fire.covered_chance
  fire_a_shot:
    - first:
        - [sees: target, shoot_at: target]
        - shoot_at: last_known
    - stamp: last_shot
    - {add: 1, to: shots_fired}
    - {add: -1, to: burst_left}
  shoot_at:
    takes: [whom]
    is: {shoot: <whom>, damage: $gun.damage, range: $gun.range_cells, error: $gun.error_cells}
  keep_aiming: {during: $fire.every, do: {watch: last_known}}
  reload:
    - {cue: reload, carries: 6}
    - {during: $gun.reload_seconds, do: {watch: last_known}}
    - clear: shots_fired

  # Cover.
  no_call_for_cover: {is: true}
  first_choice: {is: choices_made, at_most: 0}
  must_lead_the_attack:  # It has mates, is the nearest of them, and none is firing.
    - is: mates
    - {is: rank, at_most: 1}
    - {is: {mates_in: combat.fire}, at_most: 0}
  too_close: {near: last_known, within: $cover.too_close_cells}
  safe_from_the_player:
    takes: [place]
    is:
      - not: {near: <place>, of: last_known, within: $cover.least_cells}
      - {covered: <place>, from: last_known}
  finds_cover:
    pick: station
    from: covers
    within: $cover.search_cells
    longest_walk: {multiply: $cover.search_cells, by: $detour}
    where:
      - vacant
      - safe_from_the_player: it
      - not: {way_to: it, passes: last_known, within: $cover.pass_cells}
    by: path
  cover_is_blown: [after: $decide_every, not: {safe_from_the_player: station}]
  top_up_the_gun:
    try: [{is: shots_fired, at_least: $gun.top_up_after}, reload]

  # Healing.
  badly_hurt: {health_under: $medkit.under}
  needs_to_heal: [badly_hurt, has: medkit]
  heal_if_hurt:
    try:
      - needs_to_heal
      - cue: heal
      - wait: $medkit.seconds
      - use_up: medkit
      - mend: $medkit.health
  a_body_has_a_medkit:
    pick: body
    from: corpses
    within: $medkit.search_cells
    longest_walk: {multiply: $medkit.search_cells, by: $detour}
    where:
      - of_faction
      - {has: medkit, who: it}
      - {covered: it, from: group.known, crouching: false}
    by: path
