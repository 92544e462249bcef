# A closed door stops a player until they use it. It cannot be used from afar, or shut on someone.
seconds: 12
map: |
  ##############
  #.....+......#
  ##############
players:
  - {name: p, at: [1, 1]}
  - {name: q, at: [12, 1]}
script:
  - {t: 0, who: p, do: use}
  - {t: 0, who: p, do: walk, to: [6, 1]}
  - {t: 3, who: p, do: use}
  - {t: 3, who: q, do: walk, to: [7, 1]}
  - {t: 6, who: q, do: use}
  - {t: 7, who: p, do: walk, to: [4, 1]}
  - {t: 9, who: q, do: use}
  - {t: 10, who: q, do: walk, to: [1, 1]}
expect:
  - {event: door, between: [0, 2.9], times: 0}
  - {who: p, always: [2, 2.9], x: [5, 6], speed: 0}
  - {who: p, t: 3, event: door, did: open, x: 6.5, y: 1.5}
  - {who: p, t: 5, near: [6, 1], within: 0.1}
  - {who: q, t: 6, event: act, outcome: blocked}
  - {who: q, t: 9, event: door, did: close}
  - {event: door, times: 2}
  - {who: q, x: {over: 7}}
