# The day lasts 48 s, so dusk is at 16 s and it is fully dark from 18 s. A deer sees 12 cells by
# day, and 7.2 at night.
seconds: 26
world: {day_seconds: 48}
map_file: ../field.txt
creatures:
  - {name: by_day, kind: deer, at: [20, 20], with: {speed.walk: 0}}
  - {name: at_night, kind: deer, at: [80, 60], with: {speed.walk: 0}}
players: [{name: p, at: [50, 40]}]
script:
  - {t: 10, who: p, do: teleport, to: [30, 20]}
  - {t: 19, who: p, do: teleport, to: [88, 60]}
  - {t: 24, who: p, do: teleport, to: [87, 60]}
expect:
  - {who: by_day, enters: flee, between: [10, 10.3]}
  - {who: at_night, never: flee, between: [0, 23.9]}
  - {who: at_night, enters: flee, between: [24, 24.3]}
