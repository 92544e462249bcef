# The things that hunt players. Their brains' own settings, with their defaults, are at the top of
# each file in ../brains/.

# Cannot be outfought: hide, or shut a door and run.
stalker:
  brain: stalker
  faction: stalkers
  hunts: [players]
  health: 600
  radius: 0.45
  speed: {walk: 2, run: 4.5}
  noise: {walk: 12, run: 18}  # How far players hear its steps.
  sight: {cells: 14, degrees: 120}
  hearing: {cells: 15}
  sense_every: 0.1
  decide_every: 0.1
  attack:
    damage: 0  # A hit is a grab, and it is the grab that kills.
    wind_up_seconds: 0.4
    cooldown_seconds: 1
  loot: horror
  look: {colour: "#3b2f4a", accent: "#d8d2c4", shape: ghoul, size: 1.25}

haunt:
  brain: haunt
  faction: haunts
  hunts: [players]
  health: 60
  speed: {walk: 2, run: 4}
  noise: {walk: 5, run: 10}
  sight: {cells: 10, degrees: 100}
  touch: {cells: 0.8}
  sense_every: 0.1
  decide_every: 0.1
  attack: {damage: 25}
  loot: horror
  look: {colour: "#cfe3ee", shape: ghost, size: 1, glow: 3}

# Sees far down a narrow cone, and is slow on its feet.
watcher:
  extends: haunt
  speed: {walk: 1.2, run: 3.2}
  sight: {cells: 16, degrees: 50}
  glimpse_seconds: 0.4
  search: {seconds: 18}
  look: {colour: "#e8d9a0", size: 1.15, bulk: 0.75, legs: 1.3}

# Short-sighted and quick, and it soon forgets.
wisp:
  extends: haunt
  health: 30
  radius: 0.3
  speed: {walk: 3, run: 5}
  sight: {cells: 6, degrees: 160}
  track_seconds: 1.5
  search: {seconds: 6}
  stun_seconds: 6
  attack: {damage: 15}
  look: {colour: "#9fe8d0", size: 0.7, glow: 4}

mimic:
  brain: mimic
  faction: mimics
  hunts: [players]
  health: 50
  speed: {walk: 2, run: 5}
  noise: {walk: 4, run: 8}
  sight: {cells: 12}
  sense_every: 0.1
  decide_every: 0.1
  attack: {damage: 15, reach_cells: 1.2}
  loot: horror
  look: {colour: "#3a3440", accent: "#c8402e", shape: spider, size: 1}
