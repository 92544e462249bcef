# A bear's swipe hits everyone in front of it and throws them back. Someone behind it is spared.
seeds: 5
seconds: 2.4
map: |
  ################
  #..............#
  #..............#
  #..............#
  #..............#
  #..............#
  #..............#
  #..............#
  #..............#
  #..............#
  ################
creatures:
  - {name: b, kind: bear, at: [6, 5], with: {speed: {walk: 0, run: 0}}}
players:
  - {name: target, at: [7, 5]}
  - {name: beside, at: [14, 1]}
  - {name: behind, at: [14, 9]}
script:
  - {when: {who: b, state: attack}, who: beside, do: teleport, to: [7, 6]}
  - {when: {who: b, state: attack}, who: behind, do: teleport, to: [5, 5]}
expect:
  - {who: [target, beside], event: hit, by: b, amount: 30, times: 1}
  - {who: [target, beside], from: b, distance: {over: 2}}
  - {who: behind, health: 100, near: [5, 5], within: 0}
