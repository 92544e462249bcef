map: ../maps/hut.tmj
terrain: {empty: water}
players_invulnerable: true
day_seconds: 600
