# Frozen for 5 s each in idle, noise, chase, unconscious and suspicious. Left alone it would enter
# noise at 0.6 s, chase at 1.6, strike at 2.9, wake at 6.9 and go home at 18.9.
seconds: 45
seeds: 3
map: |
  ############
  #..........#
  ############
creatures:
  - {name: h, kind: haunt, at: [1, 1]}
players:
  - {name: p, at: [9, 1]}
script:
  - {t: 0.3, who: h, do: freeze}
  - {t: 1, who: p, do: sprint, to: [1, 1]}
  - {t: 3, who: p, do: teleport, to: [9, 1]}
  - {t: 5.3, who: h, do: thaw}
  - {t: 6, who: h, do: freeze}
  - {t: 11, who: h, do: thaw}
  - {t: 12, who: h, do: freeze}
  - {t: 17, who: h, do: thaw}
  - {t: 19, who: h, do: freeze}
  - {t: 20, who: p, do: leave}
  - {t: 24, who: h, do: thaw}
  - {t: 30, who: h, do: freeze}
  - {t: 35, who: h, do: thaw}
expect:
  - {who: h, enters: noise, between: [5.6, 5.7]}
  - {who: h, enters: chase, between: [11.6, 11.75]}
  - {who: h, where: {frozen: true}, always: true, speed: 0}
  - {who: p, event: hit, between: [0, 17.8], times: 0}
  - {who: h, enters: unconscious, between: [17.85, 18.1]}
  - {who: h, enters: suspicious, between: [26.85, 27.1]}
  - {who: h, enters: idle, between: [43.85, 44.1]}
