# The benchmark world: generated from a seed, with every creature always awake.
#
#   gloam serve --config config/bench.yaml --set bench.creatures=50000
#
# It uses the kinds and brains in this folder, unchanged.

worlds: [bench]

net:
  max_clients: 4000

bench:
  creatures: 10000
  # size: 1024  # The side. By default there are 128 cells a creature, and it is at least 512.
  seed: 1
  mix: full

  # The numbers under `kinds` are parts of the head count.
  mixes:
    full:
      kinds: {deer: 40, wolf: 35, bear: 5, stalker: 5, haunt: 5, mimic: 2, soldier: 8}
      patrols: [stalker, haunt, soldier]  # Each group gets a route and an alert route.
      walls: 9%
      low_cover: 1%
      # How many for each creature.
      points_of_interest: 0.5
      hiding_places: 0.1
      mimic_spots: 0.1
      props: 0.1
    wanderers:
      kinds: {wanderer: 100}

  world:
    view_radius: 24
    max_players: 4000
    players_invulnerable: true
    hunger: false
    sleep_beyond: 0
    rot_seconds: 30
    empty_corpse_seconds: 30
    # The dead are replaced at once, wherever the players are, so the head count holds.
    replace_seconds: 0
    replace_singly: true
    spawn_in_sight: true

kinds:
  wanderer:
    brain: wanderer
    speed.walk: 2
    look: {colour: "#9aa5b1", shape: circle, size: 0.8}
