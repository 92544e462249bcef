# Between two of its decisions the player is seen at a new place, and then is gone.
seconds: 12
map: |
  ##################
  #................#
  #................#
  #................#
  #................#
  ##################
  #................#
  ##################
creatures:
  - {name: s, kind: soldier, at: [1, 1]}
players:
  - {name: p, at: [10, 1], invulnerable: true}
script:
  - {t: 2.1, who: p, do: teleport, to: [14, 4]}
  - {t: 2.4, who: p, do: teleport, to: [14, 6]}
expect:
  - {who: s, between: [3, 12], state: investigate, near: [14, 4], within: 0}
