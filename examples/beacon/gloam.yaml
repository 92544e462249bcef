# Beacon: keep the fire alight until dawn. See README.md.

content: shipped  # For the player, the weapons and the doors.
worlds: [island]
