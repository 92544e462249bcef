# What can be carried. Distances are cells and times are seconds.
# Saved games name items by these names, so renaming one strands what players hold of it.

knife:
  weapon:
    type: melee
    damage: 15
    reach_cells: 1.5
    arc_degrees: 120  # How far the aim may be off, both sides together.
    cooldown_seconds: 0.5
  look: {colour: "#c9d1d9", shape: blade}

pistol:
  weapon:
    type: gun
    damage: 25
    reach_cells: 16
    cooldown_seconds: 0.4
    noise_cells: 30  # How far a shot carries.
    magazine: 8      # It reloads by itself after the last shot.
    reload_seconds: 1.2
    ammo: ammo       # The item that a shot spends.
  look: {colour: "#7c8794", shape: gun}

ammo:
  harvest_count: 12  # How many one harvest takes. For other items it is 1.
  look: {colour: "#d4a72c", shape: bullets}

# `consume` lets a player eat or apply an item. `food` is a share of their hunger.
raw_meat:
  consume: {food: 10%, health: -5}
  look: {colour: "#d0585a", shape: meat}

cooked_meat:
  recipe: {needs: {raw_meat: 1}, at: campfire}
  consume: {food: 40%, health: 5}
  look: {colour: "#9c5a2f", shape: meat}

hide:
  look: {colour: "#a9794b", shape: pelt}

bandage:
  recipe: {needs: {hide: 1}, makes: 2}
  consume: {health: 20}
  look: {colour: "#efe8d8", shape: roll}

medkit:
  consume: {health: 60}
  look: {colour: "#e5484d", shape: kit}

ichor:
  look: {colour: "#7c5cbf", shape: flask}

# It opens the manor's cellar, and starts the generator there.
fuse:
  look: {colour: "#ffd23f", shape: key}
