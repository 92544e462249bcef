snuffer:
  brain: snuffer
  hunts: [players]
  health: 25
  speed: {walk: 1.5, run: 3.5}
  sight: {cells: 6}
  attack: {damage: 6}
  loot: {tallow: 1}
  look: {colour: "#9d8fc4", shape: triangle, size: 0.7}

beacon:
  role: prop
  solid: true
  look: {colour: "#ffb02e", shape: triangle, size: 1.2, usable: true}

woodpile:
  role: prop
  solid: true
  loot: {driftwood: 4, ammo: 12}
  look: {colour: "#b59b74", shape: chest, size: 0.9}
