# The soldier's brain and the wolves' morale, joined by one more state. A squad of four fights on
# after one death, and runs at the second.
seconds: 14
seeds: 10
map: |
  ############################################
  #..........................................#
  #..........................................#
  #..........................................#
  #..........................................#
  #..........................................#
  #..........................................#
  #..........................................#
  #..........................................#
  #..........................................#
  #..........................................#
  #..........................................#
  ############################################
brains:
  conscript:
    include: [soldier, morale]
    any:
      - when: morale_low
        to: rout
    states:
      rout:
        mood: suspicious
        do: {flee: last_known}
kinds:
  conscript:
    extends: soldier
    brain: conscript
    morale: {start: 100, low_under: 35, per_death: 150}
creatures:
  - {name: a, kind: conscript, group: squad, at: [11, 3], facing: west}
  - {name: b, kind: conscript, group: squad, at: [11, 5], facing: west}
  - {name: c, kind: conscript, group: squad, at: [11, 7], facing: west}
  - {name: d, kind: conscript, group: squad, at: [11, 9], facing: west}
players: [{name: p, at: [2, 6], invulnerable: true}]
script:
  - {t: 3, who: a, do: damage, amount: 100, by: p}
  - {t: 8, who: b, do: damage, amount: 100, by: p}
expect:
  - {who: [c, d], always: [3.1, 7.95], state: combat, morale: 62.5}
  - {who: [c, d], event: shot, between: [3, 8]}
  - {who: [c, d], enters: rout, why: [morale_low], between: [8, 8.1]}
  - {who: [c, d], always: [8.1, 14], state: rout}
  - {who: [c, d], event: shot, between: [8.1, 14], times: 0}
  - {who: [c, d], from: p, distance: {over: 22}}
