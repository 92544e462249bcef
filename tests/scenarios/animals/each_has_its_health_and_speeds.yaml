# Wolves have 40 health and walk and run at 2 and 5; bears 200, 1.5 and 4.5; deer 25, 2 and 6.
seeds: 5
seconds: 24
map_file: ../field.txt
creatures:
  - {name: w, kind: wolf, at: [10, 10]}
  - {name: b, kind: bear, at: [110, 10]}
  - {name: d, kind: deer, at: [64, 80]}
players:
  - {name: p, at: [1, 94], invulnerable: true}
  - {name: q, at: [2, 94], invulnerable: true}
  - {name: r, at: [3, 94], invulnerable: true}
script:
  - {t: 20, who: w, do: teleport, to: [10, 10]}
  - {t: 20, who: p, do: teleport, to: [19, 10]}
  - {t: 20, who: b, do: teleport, to: [110, 10]}
  - {t: 20, who: q, do: teleport, to: [117, 10]}
  - {t: 20, who: d, do: teleport, to: [64, 60]}
  - {t: 20, who: r, do: teleport, to: [62, 60]}
expect:
  - {who: w, t: 0, health: 40, morale: 100}
  - {who: b, t: 0, health: 200, morale: 100}
  - {who: d, t: 0, health: 25, morale: 0}
  - {who: [w, d], always: [0, 19], where: {speed: {over: 0.1}}, speed: [1.8, 2.2]}
  - {who: b, always: [0, 19], where: {speed: {over: 0.1}}, speed: [1.35, 1.65]}
  - {who: w, t: 21, speed: [4.7, 5.3]}
  - {who: b, t: 21, speed: [4.2, 4.8]}
  - {who: d, t: 21, speed: [5.6, 6.4]}
