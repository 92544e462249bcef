# The reasons are the conditions that fired.
seeds: 3
seconds: 9
map_file: ../field.txt
creatures:
  - {name: b, kind: bear, at: [20, 48]}
players:
  - {name: p, at: [26, 48], invulnerable: true}
script:
  - {t: 3, who: b, do: damage, amount: 180, by: p}
  - {t: 4, who: p, do: leave}
  - {t: 8.5, who: b, do: damage, amount: 180}
expect:
  - {who: b, enters: patrol, from: none, why: spawned}
  - {who: b, enters: chase, from: patrol, why: detects enemy}
  - {who: b, enters: attack, from: chase, why: in_reach target}
  - {who: b, enters: flee, why: [morale_low, detects threat]}
  - {who: b, enters: patrol, from: flee, why: not detects threat}
  - {who: b, enters: dead, why: killed}
