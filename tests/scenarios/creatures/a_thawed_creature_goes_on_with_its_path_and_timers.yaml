# Two twins do the same round. One is frozen for 5 s in mid-step and again in a pause, and ends just
# 10 s behind.
seeds: 3
seconds: 20
brains:
  rounder:
    states:
      patrol:
        do: {follow_route: usual, pause: 1}
kinds:
  rounder: {brain: rounder, faction: wolves, hunts: [players]}
map: |
  #########
  #.......#
  #########
  #.......#
  #########
creatures:
  - {name: free, kind: rounder, at: [1, 1], route: [[1, 1], [7, 1]]}
  - {name: held, kind: rounder, at: [1, 3], route: [[1, 3], [7, 3]]}
script:
  - {t: 2.3, who: held, do: freeze}
  - {t: 7.3, who: held, do: thaw}
  - {t: 9.5, who: held, do: freeze}
  - {t: 14.5, who: held, do: thaw}
expect:
  - {who: held, always: [2.3, 7.25], frozen: true, speed: 0, on_centre: false}
  - {who: free, always: true, frozen: false}
  - {who: free, t: 3, x: [5.49, 5.51]}
  - {who: held, t: 8, x: [5.49, 5.51]}
  - {who: free, t: 6, x: [5.49, 5.51], heading: west}
  - {who: held, t: 16, x: [5.49, 5.51], heading: west}
