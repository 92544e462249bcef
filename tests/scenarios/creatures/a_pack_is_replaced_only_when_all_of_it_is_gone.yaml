# The spawner keeps one pack of three. It waits for the last death, and then for 10 s.
seeds: 3
seconds: 45
kinds:
  trio: {extends: wolf, group: {least: 3, most: 3}}
world:
  replace_seconds: 10
  spawners: [{kind: trio, at: [64, 48]}]
map_file: ../field.txt
script:
  - {t: 1, who: [trio#1, trio#2], do: damage, amount: 40}
  - {t: 30, who: trio#3, do: damage, amount: 40}
expect:
  - {who: trio, t: 0, how_many: 3}
  - {who: trio, always: [1, 29.95], how_many: 1}
  - {who: trio, always: [30, 39.9], how_many: 0}
  - {who: trio, always: [41.1, 45], group_size: 3, how_many: 3}
