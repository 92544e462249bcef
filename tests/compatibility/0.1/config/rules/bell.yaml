world: {flags: [bell]}
player: {flags: [visits]}

reactions:
  - {when: joined, then: {add: 1, to: player.visits}}
  - {when: {entered: Pit}, then: {hurt: player, damage: 1000}}
  - {when: [{exited: Lawn}, {locked: Gate}], then: {teleport: player, to: Lawn}}

states:
  silent:
    transitions:
      - when: {changed: world.bell}
        then: [unlock: Gate, objective: "The bell rang {world.bell} times."]
        to: rung
  rung:
    transitions:
      - when: [{hour_strikes: 20}, {is: hour, at_most: 21}, {is: {alive: dummy}, at_most: 0}]
        then: [close_door: Gate, lock: Gate, for_each_player: {give: fuse, to: player}]
        to: silent
