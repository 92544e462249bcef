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
      walls: 10%
      kinds: {deer: 50, wolf: 44, bear: 6}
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
