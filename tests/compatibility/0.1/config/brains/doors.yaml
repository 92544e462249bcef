# Opening doors. A closed door on its path stops the creature: it bangs, opens the door, and goes
# on with what it was doing. Doors that it merely passes mean nothing to it.

opens_doors: true

settings:
  door.seconds: {default: 3, about: How long it bangs before the door opens.}
  door.bang_every: {default: 1, least: 0.1, about: Seconds between bangs.}

interrupts:
  - name: door
    when: blocked_by_door
    do:
      priority:
        # Someone has opened it, or it is still swinging shut and a push will do.
        - if: {door_is: [open, opening, closing]}
          do: open
        - steps:
            - during: $door.seconds
              do:
                repeat: [bang, wait: $door.bang_every]
            - open
