# The state changes at 2 s, in the midst of an interrupt that lasts until 4 s. The new state's
# work then takes the 2 s that it should, and no more.
seconds: 9
map_file: ../field.txt
brains:
  busy:
    memory: {dozed: counter}
    interrupts:
      - {name: doze, when: {not: {is: dozed}}, do: [wait: 4, count: dozed]}
    states:
      before: {do: stand, transitions: [{when: {after: 2}, to: looking}]}
      looking: {do: {look_around: 2}, transitions: [{when: done, to: over}]}
      over: {do: stand}
kinds:
  busy: {brain: busy, decide_every: 10, sense_every: 10}
creatures: [{name: c, kind: busy, at: [20, 20]}]
expect:
  - {who: c, enters: looking, t: 2}
  - {who: c, enters: over, between: [5.9, 6.1]}
