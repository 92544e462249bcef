# Damage from before the grab does not count, nor does the victim's own.
seconds: 6
map: |
  ##########################
  #........................#
  #........................#
  #........................#
  ##########################
creatures:
  - {name: s, kind: stalker, at: [4, 2]}
players:
  - {name: p, at: [5, 2]}
  - {name: q, at: [1, 1]}
  - {name: r, at: [1, 3]}
script:
  - {t: 1, who: s, do: damage, amount: 20, by: q}
  - {t: 2, who: s, do: damage, amount: 50, by: p}
  - {t: 2.5, who: q, do: shoot, target: s}
  - {t: 3, who: s, do: damage, amount: 4, by: r}
  - {t: 3.5, who: s, do: damage, amount: 1, by: r}
  - {t: 3.6, who: p, do: sprint, to: [24, 2]}
expect:
  - {who: s, always: [1.4, 3.45], state: grab}
  - {who: s, enters: chase, from: grab, why: [hold_broken], between: [3.5, 3.55]}
  - {who: s, always: [3.5, 4.95], speed: 0}
  - {who: p, t: 6, health: 100, x: {over: 17}}
