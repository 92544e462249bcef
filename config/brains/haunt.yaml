# The hide-and-seek enemy. It goes by sight alone, grows surer the longer it looks, and hurts by
# touch. A hiding place, or a closed door, is safe from it.

settings:
  glimpse_seconds: {default: 0.6, about: Sight shorter than this only turns its head.}
  confirm_seconds: {default: 1, about: How much more sight it needs before it gives chase.}
  track_seconds: {default: 3, about: How long it chases with no sight of its target.}
  search.seconds: {default: 12, about: How long it stays suspicious.}
  search.near_cells: {default: 2, about: How far from the last known place it searches at first.}
  search.far_cells: {default: 10, about: And at the end.}
  search.look_seconds: {default: 0.8, about: How long it looks around at each place.}
  stun_seconds: {default: 4, about: How long contact knocks it out.}
  paranoia.alive_share: {default: 50%, most: 1, about: Paranoia sets in with this share left.}
  paranoia.time_scale: {default: 0.5, about: How it scales the time of every transition.}
  paranoia.roam_cells: {default: 10, about: How far from its post a paranoid haunt roams.}
  moan_every: {default: 11, about: Seconds between moans on patrol.}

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
  - {when: thinned_out, time_scale: $paranoia.time_scale}

reactions:
  - when: {is: world.paranoia}
    then: never_replace

  - from: [patrol, idle, paranoid]
    when: {sees: enemy}
    then: {glance: enemy, for: $glimpse_seconds}

  # Its own has slipped away, and there stands another.
  - from: [noise]
    when: [not: {sees: target}, sees: enemy]
    then: {set: target, to: enemy}

  - when: {sees: target}
    then: [{set: last_known, to: target}, stamp: last_seen]

interrupts:
  - name: give_way
    from: [patrol]
    when: must_give_way
    do: give_way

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
      - cooldown: $moan_every
        then: {cue: moan}

  idle:
    mood: calm
    enter: {clear: target}
    do: [{go: post, or_nearest: true}, watch: post]

  paranoid:
    mood: suspicious
    enter: {clear: target}
    do: {follow_pattern: $paranoia.roam_cells}

  noise:
    mood: suspicious
    enter: {cue: groan}
    do:
      # For as long as it sees them, it has not arrived.
      repeat:
        - try: {go: last_known, or_nearest: true}
        - sees: target
        - face: target
      until: failure
    transitions:
      - when: {in_all: {sees: target}, for: $confirm_seconds}
        to: chase
      - when: done
        to: suspicious

  suspicious:
    mood: suspicious
    enter: {clear: target}
    do:
      repeat:
        - try: walk_to_a_place_nearby
        - look_around: $search.look_seconds
    transitions:
      - when: {sees: enemy}
        then: take_enemy_as_target
        to: noise
      - when: {after: $search.seconds}
        to: home

  chase:
    mood: hostile
    enter: {cue: sting}
    do:
      repeat:
        - {go: target, gait: run, or_nearest: true}
        - face: target
    transitions:
      - when: {either: [hidden: target, gone: target]}
        to: suspicious
      - when: {since: last_seen, over: $track_seconds}
        then: {set: last_known, to: target}
        to: noise

  unconscious:
    mood: calm
    senses: none
    enter: [clear: target, cue: collapse]
    do: stand
    transitions:
      - when: {after: $stun_seconds}
        then: {set: last_known, to: self}
        to: suspicious

fragments:
  thinned_out:
    - is: world.paranoia
    - {is: faction_share, at_most: $paranoia.alive_share}

  take_enemy_as_target:
    - {set: target, to: enemy}
    - {set: last_known, to: enemy}
    - stamp: last_seen

  # Close to the last known place at first, and farther out as time passes.
  search_radius:
    ramp: state_seconds
    to: $search.seconds
    start: $search.near_cells
    end: $search.far_cells

  walk_to_a_place_nearby:
    - pick: next_place
      from: cells
      around: last_known
      within: search_radius
      beyond: {multiply: search_radius, by: 40%}
      where: [vacant, {reachable: it, within: {multiply: $search.far_cells, by: 2}}]
    - go: next_place
