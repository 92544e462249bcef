map: ../maps/island.tmx
rules: keep_the_beacon

day_seconds: 120  # An hour is 5 s, so night falls at 25 s and ends at 100 s.
hour: 13
dusk_hour: 18
dawn_hour: 9
night_view: 60%
hunger: false
