# Even a wolf that hunts mimics takes it for furniture, until it shows itself.
seconds: 14
seeds: 5
map: |
  ########
  #......#
  #......#
  #...m..#
  #......#
  #......#
  ########
kinds:
  mimic_hound: {extends: wolf, hunts: [mimics]}
creatures:
  - {name: m, kind: mimic, at: [4, 3]}
  - {name: w, kind: mimic_hound, at: [2, 3]}
script:
  - {t: 10, who: m, do: damage, amount: 1}
expect:
  - {who: w, never: [chase, attack], between: [0, 9.95]}
  - {who: m, always: [0.1, 9.95], state: disguised, health: 50}
  - {who: w, enters: chase, between: [10, 10.5]}
