# Ada fetches wood and feeds the fire. Bo shoots what comes, and makes a firebrand.
seeds: 5
seconds: 150
world_file: ../worlds/island.yaml
players: [{name: ada}, {name: bo}]
script:
  - {t: 1, who: ada, do: walk, to: [32, 18]}
  - {t: 7, who: ada, do: harvest, item: driftwood, every: 0.5, until: 7.5}
  - {t: 8, who: ada, do: walk, to: [20, 27]}
  - {t: 16, who: ada, do: harvest, item: driftwood, every: 0.5, until: 16.5}
  - {t: 17, who: ada, do: walk, to: [22, 18]}
  - {t: 22, who: ada, do: use, every: 0.5, until: 26}

  - {t: 1, who: bo, do: walk, to: [12, 15]}
  - {t: 8, who: bo, do: harvest, item: driftwood}
  - {t: 9, who: bo, do: walk, to: [21, 16]}
  - {who: bo, do: shoot, target: snuffer, every: 0.5, until: 100,
     when: {who: bo, near: snuffer, within: 1.9}}
  - {t: 50, who: bo, do: harvest, item: tallow}
  - {t: 51, who: bo, do: craft, item: firebrand}
  - {t: 52, who: bo, do: use}
expect:
  - {who: ada, t: 27, flags: {score: 80}}
  - {event: rule, rule: feed_a_firebrand, player: bo, times: 1}
  - {event: rule, rule: feed_driftwood, player: bo, times: 0}
  - {event: spawn, kind: snuffer, between: [0, 100], times: 6}
  - {who: world, enters: dawn, between: [99, 101]}
  - {event: announce, text: bo scored 60}
  - {t: 102, objective: "Nights in a row: 1"}
  # The second round starts clean, and its first wave comes from both shores.
  - {who: player, t: 110, flags: {score: 0}, has: {driftwood: 0, ammo: 24}}
  - {t: 110, flags: {fuel: 40, wave: 0, nights: 1}, total: {driftwood: 16}}
  - {who: snuffer, t: 150, how_many: 2}
