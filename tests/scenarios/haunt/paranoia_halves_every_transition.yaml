# With nowhere to walk, and eyes all round, only its timers are at work. The player is across the
# water for 1 s, and later steps onto it.
seconds: 18
world: {paranoia: true}
map: |
  #########
  #.~~~~..#
  #########
  #...#...#
  #########
creatures:
  - {name: h, kind: haunt, at: [1, 1], with: {sight.degrees: 360}}
  - {name: a, kind: haunt, at: [1, 3]}
players:
  - {name: p, at: [6, 3]}
script:
  - {t: 0.5, who: a, do: damage, amount: 60}
  - {t: 1, who: p, do: teleport, to: [6, 1]}
  - {t: 2, who: p, do: teleport, to: [6, 3]}
  - {t: 12, who: p, do: teleport, to: [1, 1]}
  - {t: 12.5, who: p, do: teleport, to: [6, 3]}
expect:
  - {who: h, enters: noise, from: paranoid, between: [1.3, 1.4]}
  - {who: h, enters: chase, between: [1.8, 1.95]}
  - {who: h, enters: noise, from: chase, between: [3.4, 3.6]}
  - {who: h, enters: paranoid, from: suspicious, between: [9.4, 9.7]}
  - {who: h, enters: unconscious, from: paranoid, t: 12}
  - {who: h, enters: suspicious, from: unconscious, between: [14, 14.05]}
