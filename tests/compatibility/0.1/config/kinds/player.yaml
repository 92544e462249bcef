# Every player's character. Distances are cells and times are seconds.

player:
  role: player
  faction: players
  health: 100
  radius: 0.3
  speed: {sneak: 1.5, walk: 3, run: 5.5}
  noise: {sneak: 0, walk: 4, run: 10}  # How far the steps carry.
  hearing: {cells: 30}                 # For sounds whose maker is out of view.
  stamina: {seconds: 8}                # Of sprinting.
  hunger:
    seconds: 900            # From well fed to starving.
    damage_per_second: 1    # While starving.
    heal_per_second: 0.25   # While under half hungry.
  attack: {damage: 5, arc_degrees: 120}  # Bare hands. Weapons are in items.yaml.
  kit: {knife: 1, pistol: 1, ammo: 24}
  # The server only passes `look` on, so add whatever your client needs: a sprite, a sound.
  look: {colour: "#4c9be8", accent: "#6b4226", shape: person, size: 1}
