# Frozen for 10 s each on the way, between two bangs, and as it looks around.
seconds: 46
map: |
  #############
  #.....+.....#
  #############
creatures:
  - {name: s, kind: stalker, at: [1, 1]}
script:
  - {t: 1, do: sound, to: [9, 1], carries: 15}
  - {t: 2, who: s, do: freeze}
  - {t: 12, who: s, do: thaw}
  - {t: 14.5, who: s, do: freeze}
  - {t: 24.5, who: s, do: thaw}
  - {t: 30, who: s, do: freeze}
  - {t: 35, do: sound, to: [11, 1], carries: 15}
  - {t: 40, who: s, do: thaw}
expect:
  - {who: s, event: door, did: bang, between: [13, 14.2], times: 2}
  - {who: s, event: door, did: bang, between: [25, 25.2]}
  - {who: s, event: door, did: bang, times: 3}
  - {who: s, event: door, did: open, between: [26, 26.2]}
  - {who: s, always: [28.2, 44.4], state: hunt, near: [9, 1], within: 0}
  - {who: s, enters: patrol, between: [44.5, 44.7]}
