# The first sound is 16 cells off, which is one too many.
seconds: 20
map: |
  ####################
  #..................#
  #..................#
  #..................#
  #..................#
  #..................#
  ####################
creatures:
  - {name: s, kind: stalker, at: [1, 1]}
script:
  - {t: 0.5, do: sound, to: [17, 1], carries: 30}
  - {t: 1, do: sound, to: [16, 1], carries: 30}
  - {t: 4, do: sound, to: [7, 5], carries: 30}
  - {t: 10, do: sound, to: [3, 5], carries: 30}
expect:
  - {who: s, always: [0, 0.95], state: patrol}
  - {who: s, enters: hunt, from: patrol, between: [1, 1.1]}
  - {who: s, t: 4, near: [7, 1], within: 0.3}
  - {who: s, enters: hunt, from: hunt, between: [4, 4.1]}
  - {who: s, always: [6.3, 9.95], near: [7, 5], within: 0}
  - {who: s, always: [12.2, 18.4], state: hunt, mood: suspicious, near: [3, 5], within: 0}
  - {who: s, enters: patrol, between: [18.5, 18.7]}
  - {who: s, event: cue, name: groan, times: 3}
