# What corpses hold. A kind names one of these tables, which is rolled once, as it dies.
#
#   raw_meat: 2                          always two
#   raw_meat: [2, 4]                     from two to four
#   hide: {count: [1, 2], chance: 50%}   half of the time

small_game:
  raw_meat: [1, 2]

game:
  raw_meat: [2, 3]
  hide: 1

big_game:
  raw_meat: [4, 6]
  hide: 2

horror:
  ichor: [1, 2]

soldier:
  ammo: [6, 12]

supplies:
  ammo: {count: [4, 10], chance: 50%}
  bandage: {count: [1, 2], chance: 50%}
  cooked_meat: {chance: 40%}
