# Whoever leaves or dies in a solid hiding place comes out of it on the side where they went in.
seconds: 3
map: |
  #####
  #...#
  ##H##
  #...#
  #####
kinds:
  hiding_place: {role: prop, solid: true}
players:
  - {name: leaver, at: [2, 3]}
  - {name: victim, at: [2, 3], items: {hide: 1}}
script:
  - {t: 0.5, who: [leaver, victim], do: hide}
  - {t: 1, who: leaver, do: leave}
  - {t: 1, who: victim, do: damage, amount: 100}
  - {t: 2, who: leaver, do: join}
expect:
  - {who: [leaver, victim], t: 0.9, state: hidden}
  - {who: leaver, t: 3, near: [2, 3]}
  - {who: victim, event: corpse, y: 3.5}
