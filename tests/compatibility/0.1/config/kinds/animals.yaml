# One brain and three sets of numbers. Distances are cells and times are seconds.
# To make a variant, extend one and give only what differs:
#
#   dire_wolf: {extends: wolf, health: 80, attack.damage: 14}

# Hunts in a pack, whose nerve breaks as its members die.
wolf:
  brain: animal
  faction: wolves
  hunts: [players, deer]
  fears: [players, bears]  # It flees from them only while its morale is low.
  health: 40
  radius: 0.4
  group: {least: 3, most: 5}
  speed: {walk: 2, run: 5, tired: 3.5}
  stamina: {seconds: 12}
  sight: {cells: 10, sneaking: 0.3334}  # It notices a sneaker at a third of the range.
  hearing: {cells: 10}
  attack:
    damage: 8
    wind_up_seconds: 0.3
    cooldown_seconds: 0.7
  morale:
    start: 100
    low_under: 35
    per_death: 150  # Divided by the pack's starting size.
    per_second: 2
  loot: small_game
  look: {colour: "#8a8f98", accent: "#dcdcd8", shape: beast, size: 1.1}

# Lives alone, and flees only when badly hurt.
bear:
  brain: animal
  faction: bears
  hunts: [players]
  fears: [players]
  health: 200
  heal_per_second: 1
  radius: 0.7
  speed: {walk: 1.5, run: 4.5}
  sight: {cells: 8, sneaking: 0.3334, at_night: 75%}
  hearing: {cells: 8}
  attack:
    damage: 30
    reach_cells: 2
    wind_up_seconds: 0.8
    cooldown_seconds: 1.2
    arc_degrees: 120  # The swipe hits everyone in front of it.
    knockback_cells: 2
  morale:
    start: 100
    low_under: 35
    per_damage: 0.4
    per_second: 1
  loot: big_game
  look: {colour: "#6b4428", shape: beast, size: 1.35, bulk: 1.9, ears: 0.35, tail: 0, neck: 0.3}

# Has no morale at all, so it flees every threat. Fast, but it soon tires.
deer:
  brain: animal
  faction: deer
  fears: [players, wolves, bears]
  health: 25
  radius: 0.4
  group: {least: 3, most: 6}
  speed: {walk: 2, run: 6, tired: 2.8}
  stamina: {seconds: 4, rest_seconds: 20}
  sight: {cells: 12, sneaking: 0.3334, at_night: 60%}
  hearing: {cells: 12}
  morale: {start: 0, low_under: 35}
  flee: {scatter_degrees: 100}
  loot: game
  look: {colour: "#c48f58", shape: beast, legs: 1.5, neck: 3, snout: 0.7, tail: 0.25, antlers: 1}
