# The hide-and-seek enemy. It goes by sight alone, grows surer the longer it looks, and hurts by
# touch. A hiding place, or a closed door, is safe from it.

include: [post]

settings:
  glimpse_seconds: {default: 0.6, about: Sight shorter than this only turns its head.}
  confirm_seconds: {default: 1, about: How much more sight it needs before it gives chase.}
  track_seconds: {default: 3, about: How long it chases with no sight of its target.}
  search.seconds: {default: 12, about: How long it stays suspicious.}
  search.near_cells: {default: 2, about: How far from the last known place it searches at first.}
  search.far_cells: {default: 10, about: And at the end.}
  search.least_share: {default: 50%, most: 1, about: It goes at least this share as far.}
  search.walk_cells: {default: 14, most: 96, about: The longest walk from one place to the next.}
  search.look_seconds: {default: 0.8, about: How long it looks around at each place.}
  search.glance_seconds: {default: 0.4, about: How long each look there takes.}
  stun_seconds: {default: 4, about: How long contact knocks it out.}
  paranoia.alive_share: {default: 50%, most: 1, about: Paranoia sets in with this share left.}
  paranoia.time_scale: {default: 0.5, about: How it scales the time of every transition.}
  paranoia.roam_cells: {default: 10, about: How far from its post a paranoid haunt roams.}
  spacing.cells: {default: 0.9, about: On patrol it waits when this close behind another.}
  spacing.least_seconds: {default: 1.5, about: The least time that it waits.}
  spacing.most_seconds: {default: 5, about: And the most.}
  moan.least_seconds: {default: 7, about: The least time between moans on patrol.}
  moan.most_seconds: {default: 15, about: And the most.}

memory:
  last_known: place
  next_place: place
  last_seen: stamp

world:
  memory:
    paranoia: counter  # A world turns it on with `paranoia: true`.

initial: home
home:
  - {when: thinned_out, to: paranoid}
  - {when: has_route, to: patrol}
  - {to: idle}

modifiers:
  - when: thinned_out
    time_scale: $paranoia.time_scale

reactions:
  - when: {is: world.paranoia}
    then: never_replace

  # A glimpse turns its head.
  - from: [patrol, idle, paranoid]
    when: {sees: enemy}
    then: {glance: enemy, for: $glimpse_seconds}

  # The one that it came for has slipped away, and there stands another.
  - from: [noise]
    when:
      - not: {sees: target}
      - sees: enemy
    then: take_enemy_as_target

  - when: {sees: target}
    then: keep_eyes_on_target

interrupts:
  - name: give_way
    from: [patrol]
    when: must_give_way
    do: give_way

  # Those who share a route spread out along it.
  - name: drop_back
    from: [patrol]
    when: {on_heels: $spacing.cells}
    do:
      wait: {random: $spacing.least_seconds, to: $spacing.most_seconds}

any:
  - when: {event: touch}
    then: {hurt: touch, damage: $attack.damage}
    to: unconscious

  - from: [patrol, idle, paranoid]
    when: {sees: enemy, for: $glimpse_seconds}
    then: take_enemy_as_target
    to: noise

  - from: [patrol, idle]
    when: thinned_out
    to: home

states:
  patrol:
    mood: calm
    enter: {clear: target}
    do: follow_route
    reactions:
      - cooldown: {random: $moan.least_seconds, to: $moan.most_seconds}
        then: {cue: moan, carries: 14}

  idle:
    mood: calm
    enter: {clear: target}
    do: keep_post

  paranoid:
    mood: suspicious
    enter: {clear: target}
    do: {follow_pattern: $paranoia.roam_cells}

  noise:
    mood: suspicious
    enter: {cue: groan, carries: 18}
    do:
      # For as long as it sees them, it has not arrived.
      repeat:
        - try: {go: last_known, or_nearest: true, onto: true}
        - sees: target
      until: failure
    transitions:
      - when: sure_of_them
        to: chase
      - when: done
        to: suspicious

  suspicious:
    mood: suspicious
    enter: {clear: target}
    do:
      repeat:
        - try:
            first:
              - walk_to_a_place_near: last_known
              - walk_to_a_place_near: self  # A door or water keeps it from there.
        - {look_around: $search.look_seconds, each: $search.glance_seconds}
    transitions:
      - when: {sees: enemy}
        then: take_enemy_as_target
        to: noise
      - when: searched_long_enough
        to: home

  chase:
    mood: hostile
    enter: {cue: sting, carries: 24}
    do:
      repeat:
        priority:
          - if: {reachable: target}
            do: {go: target, gait: run, onto: true}
          - get_as_near_as_it_can
    transitions:
      - when: {either: [hidden: target, gone: target]}
        to: suspicious
      - when: trail_cold
        then: {set: last_known, to: target}
        to: noise

  unconscious:
    mood: calm
    senses: none
    enter: [clear: target, cue: collapse]
    do: stand
    transitions:
      - when: come_round
        then: {set: last_known, to: self}
        to: suspicious

fragments:
  thinned_out:
    - is: world.paranoia
    - {is: faction_share, at_most: $paranoia.alive_share}

  sure_of_them: {in_all: {sees: target}, for: $confirm_seconds}
  trail_cold: {since: last_seen, over: $track_seconds}
  searched_long_enough: {after: $search.seconds}
  come_round: {after: $stun_seconds}

  take_enemy_as_target:
    - {set: target, to: enemy}
    - keep_eyes_on_target

  # Whichever way its path leads.
  keep_eyes_on_target:
    - {glance: target, for: $glimpse_seconds}
    - {set: last_known, to: target}
    - stamp: last_seen

  get_as_near_as_it_can:
    - {go: target, gait: run, or_nearest: true}
    - face: target

  # Close to the last known place at first, and farther out as time passes.
  search_radius:
    ramp: state_seconds
    to: $search.seconds
    start: $search.near_cells
    end: $search.far_cells

  walk_to_a_place_near:
    takes: [middle]
    is:
      - pick: next_place
        from: cells
        around: <middle>
        within: search_radius
        beyond: {multiply: search_radius, by: $search.least_share}
        where:
          - vacant
          - {reachable: it, within: $search.walk_cells}
      - go: next_place
