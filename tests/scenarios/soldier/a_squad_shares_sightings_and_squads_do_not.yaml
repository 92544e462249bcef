# Only the scout can see the player. Its mate, who faces away, joins the fight and goes to the
# place. A soldier of another squad stands beside the mate and learns nothing.
seconds: 8
seeds: 5
map: |
  ################################
  #..............................#
  #..............................#
  #..............................#
  #..............................#
  #..............................#
  ################################
creatures:
  - {name: scout, kind: soldier, group: a, at: [6, 3], facing: west}
  - {name: mate, kind: soldier, group: a, at: [28, 2]}
  - {name: stranger, kind: soldier, group: b, at: [28, 4]}
players: [{name: p, at: [1, 3], invulnerable: true}]
expect:
  - {who: scout, enters: combat, between: [0.25, 0.4]}
  - {who: mate, enters: combat, between: [0.25, 0.9]}
  - {who: mate, always: [1, 8], target: p, mood: hostile}
  - {who: mate, event: shot, between: [4, 8]}
  - {who: stranger, always: true, state: patrol, mood: calm, target: none, travelled: 0}
