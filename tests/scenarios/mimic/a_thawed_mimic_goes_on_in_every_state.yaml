# It is frozen for 2 s in each state in turn, and each freeze puts all that follows 2 s later.
# Frozen in its disguise, it stays a prop with a player beside it.
seconds: 17
seeds: 3
map: |
  ############################
  #......m...................#
  ############################
creatures: [{name: m, kind: mimic, at: [2, 1], with: {hide_chance: 0}}]
players: [{name: p, at: [26, 1]}]
script:
  - {t: 0.5, who: m, do: freeze}
  - {t: 2.5, who: m, do: thaw}
  - {t: 4, who: m, do: freeze}
  - {t: 6, who: m, do: thaw}
  - {t: 6.3, who: m, do: freeze}
  - {t: 8.3, who: m, do: thaw}
  - {t: 8.65, who: m, do: freeze}
  - {t: 10.65, who: m, do: thaw}
  - {t: 11.05, who: m, do: freeze}
  - {t: 13.05, who: m, do: thaw}
  - {t: 13.7, who: m, do: freeze}
  - {t: 15.7, who: m, do: thaw}
  - {t: 4.5, who: p, do: teleport, to: [10, 1]}
expect:
  - {who: m, always: [0.6, 2.45], state: seek_spot, speed: 0}
  - {who: m, always: [4.1, 5.95], state: disguised, speed: 0}
  - {who: m, always: [6.4, 8.25], state: reveal, speed: 0}
  - {who: m, always: [8.75, 10.6], state: chase, speed: 0}
  - {who: m, always: [11.15, 13.0], state: leap, speed: 0}
  - {who: m, always: [13.8, 15.65], state: recover, speed: 0}
  - {who: m, enters: disguised, between: [2.95, 3.1]}
  - {who: m, enters: reveal, between: [6, 6.15]}
  - {who: m, enters: chase, from: reveal, between: [8.5, 8.65]}
  - {who: m, enters: leap, between: [10.7, 10.85]}
  - {who: p, event: hit, between: [0, 16], times: 1}
  - {who: p, event: hit, between: [13.3, 13.45]}
  - {who: m, enters: chase, from: recover, between: [16.1, 16.25]}
