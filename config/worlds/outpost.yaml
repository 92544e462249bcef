# A fenced camp with three squads and five sentries. The ditch and the gaps in the fence lead in.

map: ../maps/outpost.tmx

replace_seconds: 180  # From the death of a whole squad to its relief.

day_seconds: 1200  # A day and a night.
hour: 8            # When a new world starts.
night_view: 70%
