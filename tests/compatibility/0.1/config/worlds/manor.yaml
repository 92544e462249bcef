# A house and its garden, with a stalker, three kinds of haunt, and mimics among the furniture.

map: ../maps/manor.tmx

visibility: sight    # A player is told only of what they could see or hear.
view_radius: 18      # The house is small.
replace_seconds: 120
hour: 0              # With no `day_seconds`, it stays midnight.
hunger: false        # There is nothing to hunt here.

rules: escape_the_manor  # In ../rules/.
