# A dead end, where the only way to look is back.
seconds: 11
map: |
  ########
  #......#
  ########
creatures:
  - {name: s, kind: stalker, at: [2, 1]}
script:
  - {t: 1, do: sound, to: [6, 1], carries: 10}
expect:
  - {who: s, always: [3.2, 9.45], state: hunt, near: [6, 1], within: 0, facing: west}
  - {who: s, enters: patrol, between: [9.5, 9.7]}
