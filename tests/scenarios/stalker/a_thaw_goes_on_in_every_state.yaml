# Frozen for 10 s each in notice, chase, attack and grab. Left alone it would chase at 0.8 s, attack
# at 1.8, grab at 2.2 and kill at 6.2.
seconds: 48
map: |
  ##########
  #........#
  ##########
creatures:
  - {name: s, kind: stalker, at: [1, 1]}
players:
  - {name: p, at: [7, 1]}
script:
  - {t: 0.5, who: s, do: freeze}
  - {t: 10.5, who: s, do: thaw}
  - {t: 11.2, who: s, do: freeze}
  - {t: 21.2, who: s, do: thaw}
  - {t: 22.05, who: s, do: freeze}
  - {t: 32.05, who: s, do: thaw}
  - {t: 34, who: s, do: freeze}
  - {t: 35, who: p, do: sprint, to: [1, 1]}
  - {t: 44, who: s, do: thaw}
expect:
  - {who: s, enters: chase, between: [10.8, 10.9]}
  - {who: s, always: [11.25, 21.15], state: chase, speed: 0}
  - {who: s, enters: attack, between: [21.75, 22]}
  - {who: s, enters: grab, between: [32.15, 32.4]}
  - {who: p, always: [32.4, 46.1], state: held, near: [7, 1], within: 0}
  - {who: p, event: corpse, between: [46.15, 46.4]}
  - {who: s, event: state, times: 6}
