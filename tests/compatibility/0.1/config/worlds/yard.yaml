# The saved world and the conversation are of this one.
map: |
  ##########
  #@F+..?.~#
  #H.#.=..m#
  #../.....#
  ##########
rules: bell
seed: 11
copies: 2
objects:
  - {class: container, at: [2, 2], kind: urn, facing: north}
  - {class: door, name: Gate, at: [3, 1], key: fuse}
  - {class: zone, name: Pit, at: [6, 3], to: [7, 3]}
  - {class: zone, name: Lawn, at: [4, 1], to: [5, 1]}
spawners:
  - {kind: dummy, creatures: 1, at: [1, 3], facing: 90}

view_radius: 12
visibility: radius
max_players: 20
max_corpses: 100
rot_seconds: 86400
empty_corpse_seconds: 5
linger_seconds: 0.5
respawn_seconds: 1
players_hurt_players: true
hunger: false
day_seconds: 0
hour: 9.5
dawn_hour: 5
dusk_hour: 21
twilight_hours: 1
night_view: 50%
replace_seconds: 3000
replace_singly: true
spawn_in_sight: true
sleep_beyond: 40
path_budget: 500
door_muffle_cells: 6
