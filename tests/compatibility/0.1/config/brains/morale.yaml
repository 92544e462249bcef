# Nerve that breaks as a group dies. A brain that includes this can ask `morale_low`,
# and lets morale come back by doing `recover_morale`.

settings:
  morale.per_death:
    default: 0
    about: Morale that a mate's death costs, divided by the group's starting size.
  morale.per_second:
    default: 0
    about: How fast morale comes back.

reactions:
  - when: {event: mate_died}
    then:
      - lose_morale: $morale.per_death
        for_each: mate_died
        shared: true
