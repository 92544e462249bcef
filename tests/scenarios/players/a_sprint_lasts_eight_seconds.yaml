# Stamina runs out after 8 s of sprinting. The player then walks, and a rest brings it back.
seconds: 45
map_file: ../field.txt
players:
  - {name: p, at: [1, 1]}
script:
  - {t: 0, who: p, do: sprint, to: [127, 1]}
  - {t: 9, who: p, do: stop}
  - {t: 37, who: p, do: sprint, to: [127, 1]}
expect:
  - {who: p, always: [0.05, 7.8], speed: [5.4, 5.6]}
  - {who: p, always: [8.2, 8.9], speed: [2.9, 3.1]}
  - {who: p, t: 36, stamina: 1}
  - {who: p, always: [37, 44.5], speed: [5.4, 5.6]}
