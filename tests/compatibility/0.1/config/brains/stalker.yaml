# The thing in the house. It walks its round, comes to look at every sound, and kills whoever it
# gets hold of. Doors only slow it down.

include: [doors, post]
senses_only_reachable: true

settings:
  notice_seconds: {default: 0.8, about: Unbroken sight that it needs before it gives chase.}
  flicker_seconds: {default: 2, about: Two lost glimpses this close make it walk on for a moment.}
  track_seconds: {default: 2, about: How long it still knows where someone is after losing sight.}
  search.cells: {default: 10, about: How far from the last known place it searches.}
  search.places: {default: 47, most: 47, about: The most places that it searches in one hunt.}
  search.look_seconds: {default: 6.5, about: How long it looks around at each place.}
  grab.seconds: {default: 4, about: How long its hold takes to kill.}
  grab.break_damage: {default: 30, about: Damage from others that breaks its hold.}
  grab.stagger_seconds: {default: 1.5, about: How long it reels when its hold is broken.}
  moan_every: {default: 9, about: Seconds between moans on patrol.}
  groan_every: {default: 2, about: The least seconds between groans while sounds keep coming.}

memory:
  last_known: place
  next_place: place
  searched: marks
  places_searched: counter
  victim: claim
  damage_taken: counter
  last_seen: stamp
  lost_glimpse: stamp
  flickered: stamp
  staggered: stamp
  groaned: stamp

initial: patrol

reactions:
  - when: {sees: target}
    then: note_where_target_is

any:
  - from: [notice, chase, attack]
    when: target_lost
    to: hunt

  # Hiding is no use to someone who is seen doing it.
  - from: [patrol, hunt, notice]
    when:
      - saw_hide: enemy
      - reachable: enemy
    then: [take_enemy_as_target, {cue: sting, carries: 24}]
    to: chase

  # It leaves alone whoever another stalker is holding.
  - from: [patrol, hunt]
    when:
      - {sees: enemy, where: unclaimed}
      - {since: flickered, over: $notice_seconds}
    then: take_enemy_as_target
    to: notice

  # A blow from someone unseen, or any sound, starts a new hunt there.
  - from: [patrol, hunt]
    when:
      - event: hit
      - {detects: hit, where: reachable}
    then: {set: last_known, to: hit}
    to: hunt
    restart: true

  - from: [patrol, hunt]
    when: {event: sound}
    then: {set: last_known, to: sound}
    to: hunt
    restart: true

states:
  patrol:
    mood: calm
    enter: [clear: target, eye_the_next_one]
    do:
      first: [follow_route, keep_post]
    reactions:
      - cooldown: $moan_every
        then: {cue: moan, carries: 14}

  notice:
    mood: suspicious
    do: {watch: target}
    transitions:
      - when: {not: {sees: target}}
        then: note_lost_glimpse
        to: hunt
      - when: stared_long_enough
        then: {cue: sting, carries: 24}
        to: chase

  chase:
    mood: hostile
    do:
      priority:
        - if: reeling
          do: stand
        # Someone in a hiding place is going nowhere, so it takes its time.
        - if: {saw_hide: target}
          do: {chase: target, gait: walk}
        - chase: target
    transitions:
      - when:
          - not: reeling
          - at_their_hiding_place
          - pull_out: target
          - {claim: target, as: victim}
        then: {hurt: target, damage: $attack.damage}
        to: grab
      - when:
          - not: reeling
          - in_reach: target
        to: attack
      - when: failed
        to: hunt
      - when: trail_cold
        then: {set: last_known, to: target}
        to: hunt

  attack:
    mood: hostile
    do: {strike: target}
    transitions:
      - when:
          - done
          - {claim: target, as: victim}
        to: grab
      - when: missed
        to: chase

  grab:
    mood: hostile
    enter: [clear: damage_taken, {cue: grab, carries: 18}]
    exit: {clear: victim}
    do:
      - during: $grab.seconds
        do: {hold: victim}
      - hurt: victim  # For all the health that they have.
    reactions:
      - when: hit_by_another
        then: {add: {amount: hit}, to: damage_taken}
    transitions:
      - when: hold_broken
        then: [stamp: staggered, note_where_target_is]
        to: chase
      - when: done
        to: patrol
      - when: failed
        to: hunt

  hunt:
    mood: suspicious
    enter: [clear: target, clear: searched, clear: places_searched, groan, eye_the_next_one]
    do:
      - search_at: last_known
      - search_points_of_interest
    transitions:
      - when: done
        to: patrol

fragments:
  # Someone who flickers in and out of view must not make it stop and start.
  note_lost_glimpse:
    - only_if: {not: {since: lost_glimpse, over: $flicker_seconds}}
      then: {stamp: flickered}
    - stamp: lost_glimpse

  take_enemy_as_target:
    - {set: target, to: enemy}
    - note_where_target_is
    - clear: groaned

  note_where_target_is:
    - {set: last_known, to: target}
    - stamp: last_seen

  # Done with one player, it does not turn its back on another before it can notice them.
  eye_the_next_one:
    only_if: {sees: enemy, where: unclaimed}
    then:
      glance: enemy
      for: {multiply: $decide_every, by: 2}

  groan:
    only_if: {since: groaned, over: $groan_every}
    then: [{cue: groan, carries: 18}, stamp: groaned]

  target_lost:
    either: [gone: target, hid_unseen, taken_by_another]

  hid_unseen:
    - hidden: target
    - not: {saw_hide: target}

  taken_by_another:
    not: {unclaimed: target, or_mine: true}

  stared_long_enough: {after: $notice_seconds}

  trail_cold:
    - {since: last_seen, over: $track_seconds}
    - not: {saw_hide: target}

  at_their_hiding_place:
    - saw_hide: target
    - {near: target, within: $attack.reach_cells}

  missed:
    either: [done, failed, shut_out]

  shut_out: [blocked_by_door, not: {in_reach: target}]

  hit_by_another:
    - event: hit
    - not: {same: hit, as: victim}

  hold_broken: {is: damage_taken, at_least: $grab.break_damage}

  reeling:
    not: {since: staggered, over: $grab.stagger_seconds}

  search_at:
    takes: [place]
    is:
      - {mark: <place>, in: searched}
      - {add: 1, to: places_searched}
      - try: {go: <place>, or_nearest: true, onto: true}
      - look_around: $search.look_seconds

  # Once to each, the nearest first. It stops before `searched` would forget any.
  search_points_of_interest:
    repeat:
      - not: {is: places_searched, at_least: $search.places}
      - pick: next_place
        from: points_of_interest
        around: last_known
        within: $search.cells
        where: [not_in: searched, reachable]
        by: path
      - search_at: next_place
    until: failure
