# The way out of the manor: find the fuse in one of the chests, take it to the generator in the
# cellar, and get everyone through the gate. Then the round starts again.
# The names (Cellar, Gate, Generator, exit) are those of objects on the map.

settings:
  next_round_seconds: {default: 8, about: The pause between an escape and the next round.}
  rejoin_seconds: {default: 30, about: How long the fuse's bearer has to come back after a restart.}

world:
  flags: [escapes]  # Flags are stored, so this count outlives a restart.
player:
  flags: [escapes]

reactions:
  - name: welcome
    when: joined
    then:
      tell: Something walks this house. Sneak, shut doors behind you, and hide where it cannot see.

states:
  find_the_fuse:
    enter:
      - lock: Gate
      - hide_the_fuse
      - objective: Find the fuse. It is in one of the chests.
    reactions:
      - name: replace_a_lost_fuse
        when: the_fuse_is_lost
        then: hide_the_fuse
    transitions:
      - name: fuse_found
        when: {harvested: fuse}
        then: {announce: "{player} has found the fuse."}
        to: start_the_generator

  start_the_generator:
    enter:
      objective: Take the fuse to the generator. The cellar is north of the kitchen, in the north-east.
    reactions:
      - name: no_fuse
        when: [used: Generator, not: {has: fuse, who: player}]
        then: {tell: The generator needs its fuse.}
    transitions:
      - name: power_on
        when: [used: Generator, {has: fuse, who: player}]
        then:
          - confiscate: fuse
          - announce: "{player} has started the generator. The gate is open, and the house has heard."
        to: escape

      # Whoever had it has left, or it has rotted with their corpse. A restart makes everybody
      # leave, so it is missed only once someone is waiting for it, and not at once.
      - name: fuse_lost
        when: [the_fuse_is_lost, {is: players, at_least: 1}, {after: $rejoin_seconds}]
        then: {announce: The fuse is lost. There is another in one of the chests.}
        to: find_the_fuse

  escape:
    enter:
      - open_door: Gate
      - {spawn: wisp, at: Garden}
      - objective: Get everyone out through the gate, north of the house.
    transitions:
      - name: all_out
        when: {everyone: {in_zone: exit}}
        then:
          - {add: 1, to: world.escapes}
          - for_each_player: {add: 1, to: player.escapes}
            where: {in_zone: exit}
        to: escaped

  escaped:
    enter:
      - lock: Gate
      - announce: "You got out. Escapes from this house so far: {world.escapes}."
      - objective: You are safe. The next round starts in a moment.
    transitions:
      - name: next_round
        when: {after: $next_round_seconds}
        then: reset_world
        to: find_the_fuse

fragments:
  the_fuse_is_lost: {is: {in_play: fuse}, at_most: 0}

  hide_the_fuse:
    - confiscate: fuse
    - {pick: target, from: containers}
    - {give: fuse, to: it}
