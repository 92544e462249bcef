# Gather wood by day, and keep the beacon alight until dawn. Each wave is bigger than the last, and
# each night won makes the next one harder. Beacon and the shores are objects on the map.

settings:
  wave_seconds: {default: 26, about: The time from one wave to the next.}

world:
  flags: [fuel, wave, nights]  # `nights` counts those won in a row.
player:
  flags: [score]

reactions:
  - name: welcome
    when: joined
    then: {tell: "Use the beacon to feed it driftwood. Add a snuffer's tallow to make a firebrand."}

states:
  waiting:
    transitions:
      - {name: begin, when: {is: players}, to: playing}

  playing:
    enter:
      - reset_world: true  # Inventories and corpses go too.
      - clear_for_all: player.score
      - clear: world.wave
      - {count: world.fuel, to: 40}

    reactions:
      # Every reaction that matches fires, so the first must not leave the second true.
      - name: feed_driftwood
        when: [used: Beacon, has: driftwood, not: {has: firebrand}]
        then: [take_away: driftwood, feed: 10]
      - name: feed_a_firebrand
        when: [used: Beacon, has: firebrand]
        then: [take_away: firebrand, feed: 30]
      - name: bounty
        when: {died: snuffer}
        then: {add: 5, to: player.score}

    transitions:
      - {name: gone_out, when: {is: world.fuel, at_most: 0}, to: dark}
      # The wait lets players come back after a restart or a lost connection.
      - name: deserted
        when: {held: {not: {is: players}}, for: 20}
        then: [clear: world.nights, reset_world]
        to: waiting

    states:
      day:
        enter: {objective: Gather driftwood from the woodpiles before night falls.}
        transitions:
          - {name: nightfall, when: night, to: night}

      night:
        enter:
          - {add: 1, to: world.wave}
          - {spawn: snuffer, at: West shore, count: world.wave}
          - {spawn: snuffer, at: East shore, count: world.nights}
          - announce: "Wave {world.wave} is coming ashore."
        reactions:
          - name: burn
            cooldown: 2
            then:
              - {add: -2, to: world.fuel}
              - objective: "Keep the beacon alight until dawn. Fuel: {world.fuel}."
        transitions:
          - {name: daybreak, when: {not: night}, to: dawn}
          - {name: next_wave, when: {after: $wave_seconds}, to: night}

  dawn:
    enter:
      - {add: 1, to: world.nights}
      - objective: "The beacon has lasted. Nights in a row: {world.nights}."
      - tell_scores
    transitions:
      - {name: next_day, when: {after: 8}, to: waiting}

  dark:
    enter:
      - clear: world.nights
      - objective: The beacon has gone out. Try again at dawn.
      - tell_scores
    transitions:
      - {name: try_again, when: [after: 8, not: night], to: waiting}

fragments:
  feed:
    takes: [fuel]
    is:
      - {add: <fuel>, to: world.fuel}
      - {add: <fuel>, to: player.score}

  tell_scores:
    for_each_player: {announce: "{player} scored {player.score}."}
