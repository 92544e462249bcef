seconds: 20
brains:
  jailer:
    states:
      open: {transitions: [{when: {after: 1}, then: {lock: gate}, to: shut}]}
      shut: {transitions: [{when: {after: 9}, then: {unlock: gate}, to: free}]}
      free: {do: stand}
world:
  rules: jailer
  objects: [{class: door, name: gate, at: [8, 2], open: true}]
creatures: [{name: s, kind: stalker, at: [13, 2], facing: east}]
script: [{t: 2, do: sound, to: [6, 2], carries: 30, every: 2}]
expect:
  - {event: door, did: close, between: [1, 1.2]}
  - {who: s, always: [0, 10], x: {over: 9}}
  - {event: door, did: bang, between: [0, 10], times: 0}
  - {who: s, x: {under: 8}}
map: |
  ################
  #.......#......#
  #.......+......#
  #.......#......#
  ################
