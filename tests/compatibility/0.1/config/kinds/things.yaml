# What stands on maps. Every game needs `door`, `hiding_place`, `campfire` and `bundle`.

door:
  role: door
  swing: {seconds: 0.5, noise_cells: 8}
  look: {colour: "#8b5a2b"}

hiding_place:
  role: prop
  look: {colour: "#3f6e5c", accent: "#8a9468", shape: hideout}

campfire:
  role: prop
  look: {colour: "#f08a24", shape: fire, size: 0.9, glow: 9}

# What dropped items lie in. It is harvested, and rots, as a corpse does.
bundle:
  role: prop
  look: {colour: "#b9a27a", shape: sack, size: 0.5}

# A `container` object on a map is this, unless it names another prop. It is filled from `loot`
# once, is harvested as a corpse is, and stays when it is empty.
chest:
  role: prop
  solid: true
  radius: 0.45
  loot: supplies
  look: {colour: "#8a5a2b", shape: chest, size: 0.9}

generator:
  role: prop
  solid: true
  radius: 0.45
  look: {colour: "#6f7f8c", shape: machine, size: 1, usable: true}

# A `prop` object on a map names one of these. Nobody can walk through a solid one.
crate:
  role: prop
  solid: true
  radius: 0.45
  look: {colour: "#b08a54", shape: crate, size: 0.9}

chair:
  role: prop
  solid: true
  radius: 0.3
  look: {colour: "#7a5230", accent: "#8a3438", shape: chair, size: 0.65}

mug:
  role: prop
  solid: true
  radius: 0.15
  look: {colour: "#e6e1d6", shape: cup, size: 0.35}
