# Low cover stops feet, and shields only someone who is both low and next to it.
seconds: 6
world: {players_hurt_players: true}
map: |
  ##############
  #.......=....#
  #.......=....#
  #.......=....#
  #.......=....#
  #.......=....#
  #.......=....#
  #.......=....#
  ##############
players:
  - {name: low, at: [9, 1]}
  - {name: upright, at: [9, 3]}
  - {name: low_but_back, at: [12, 5]}
  - {name: a, at: [1, 1]}
  - {name: b, at: [1, 3]}
  - {name: c, at: [1, 5]}
  - {name: walker, at: [1, 7]}
script:
  - {t: 0, who: low, do: sneak, to: [9, 1]}
  - {t: 0, who: low_but_back, do: sneak, to: [12, 5]}
  - {t: 0, who: walker, do: walk, to: [12, 7]}
  - {t: 1, who: [a, b, c], do: shoot}
expect:
  - {who: low, health: 100}
  - {who: [upright, low_but_back], health: 75}
  - {who: walker, x: [7, 8]}
