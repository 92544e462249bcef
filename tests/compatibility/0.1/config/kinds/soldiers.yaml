# The brain's own settings, with their defaults, are at the top of ../brains/soldier.yaml.

soldier:
  brain: soldier
  faction: soldiers
  hunts: [players]
  health: 100
  group: {least: 3, most: 4}
  speed: {walk: 1.6, run: 3.6}
  noise: {walk: 7, run: 12}
  sight: {cells: 18, degrees: 110, at_night: 55%}
  touch: {cells: 0.8}
  near_miss: {cells: 1.5}
  sense_every: 0.1
  decide_every: 0.5
  door: {seconds: 0}  # It simply opens them.
  kit: {medkit: 1}  # It stays on the body if it was not used.
  loot: soldier
  look: {colour: "#77794a", accent: "#48523a", shape: person, helmet: true, gun: true}

# A squad of one. With no route, it stands at its post and faces the way its spawner does.
sentry:
  extends: soldier
  group: {least: 1, most: 1}
