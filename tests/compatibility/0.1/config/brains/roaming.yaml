# Roaming as a pack or a herd. The group has a centre that wanders, and each member strolls
# about near it. A creature alone is a group of one.

settings:
  roam.cells: {default: 10, about: How far the centre wanders at a time.}
  roam.territory_cells: {default: 25, about: How far the centre strays from where they appeared.}
  roam.spread_cells: {default: 6, about: How far from the centre a member strolls.}
  roam.leash_cells: {default: 13, about: How far the members may be from the centre before it joins them.}
  roam.cohesion: {default: 40%, most: 1, about: How much each stroll is drawn toward the others.}
  roam.stay_seconds: {default: 5, about: The least time that the centre stays in one place.}
  roam.pause_least: {default: 1, about: The shortest pause between strolls in seconds.}
  roam.pause_most: {default: 3, about: The longest pause between strolls in seconds.}

memory:
  stroll_to: place

group:
  memory:
    centre: place
    centre_moved: stamp
  rules:
    # A hunt or a flight has carried them off: the centre goes with them.
    - every: 1
      when:
        - {since: group.centre_moved, over: $roam.stay_seconds}
        - not: {near: group.centre, of: group_middle, within: $roam.leash_cells}
      then:
        - {set: group.centre, to: group_middle}
        - stamp: group.centre_moved

    # Everyone has caught up and had a rest: move on.
    - every: 1
      when:
        - {since: group.centre_moved, over: $roam.stay_seconds}
        - {gathered: group.centre, within: $roam.spread_cells}
        - pick: group.centre
          from: cells
          around: group.centre
          within: $roam.cells
          where: [in_territory, a_short_walk_from_centre]
      then:
        - stamp: group.centre_moved

fragments:
  # Calls the others to where it stands: to a kill, or to safety after a flight.
  gather_here: [{set: group.centre, to: self}, stamp: group.centre_moved]

  # Not just over a wall or across a river.
  a_short_walk_from_centre:
    {reachable: it, from: group.centre, within: $roam.leash_cells}

  in_territory:
    either:
      - {near: it, of: post, within: $roam.territory_cells}
      - {nearer: it, than: group.centre, to: post}

  stroll_with_group:
    repeat:
      - pick: stroll_to
        from: cells
        around: group.centre
        within: $roam.spread_cells
        drawn_to: group_middle
        pull: $roam.cohesion
        where: [vacant, a_short_walk_from_centre]
      - go: stroll_to
      - wait: {random: $roam.pause_least, to: $roam.pause_most}
