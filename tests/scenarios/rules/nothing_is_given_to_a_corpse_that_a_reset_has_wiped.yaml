seconds: 3
brains:
  wiper:
    states:
      playing:
        reactions:
          - name: wipe
            when: died
            then: [{reset_world: true}, {give: hide, to: it}]
world: {rules: wiper}
players: [{name: p, at: [2, 2]}]
creatures: [{name: d, kind: deer, at: [3, 3]}]
script:
  - {t: 1, who: d, do: damage, amount: 1000}
expect:
  - {event: rule, rule: wipe, times: 1}
  - {corpses: 0, total: {hide: 0}}
map: |
  #####
  #...#
  #...#
  #...#
  #####
