# Its brain drops the walk between two cells. It goes on to the middle of one before it stands.
seeds: 3
seconds: 3
brains:
  quitter:
    initial: going
    states:
      going:
        do: follow_route
        transitions: [{when: {after: 1}, to: standing}]
      standing: {do: stand}
kinds:
  quitter: {brain: quitter, speed.walk: 1.3}
map: |
  ##########
  #........#
  ##########
creatures:
  - {name: q, kind: quitter, at: [1, 1], route: [[8, 1]]}
expect:
  - {who: q, between: [0, 3], state: standing, on_centre: false}
  - {who: q, always: true, speed: {under: 1.6}}
  - {who: q, still_for: {over: 1}, on_centre: true, x: [2, 4]}
