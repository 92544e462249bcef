# Forest, a lake and a camp, with animals, a haunted ruin and a checkpoint: every creature is here.
# The spawners and the players' start are objects on the map: open it in Tiled to move them.

map: ../maps/wilds.tmx

view_radius: 24       # Cells. A player is told of nothing farther off.
rot_seconds: 1800     # How long a corpse lasts, if nobody empties it.
replace_seconds: 90   # From the death of a whole pack or herd to its replacement.
respawn_seconds: 3
players_hurt_players: false

# With 0 the whole world lives on, so wolves bring down deer where nobody is watching.
# A large world can save work by putting groups this many cells from every player to sleep.
sleep_beyond: 0

day_seconds: 1200  # A day and a night.
hour: 8            # When a new world starts.
night_view: 70%
