#include "defs/kind.h"

#include <assert.h>

enum {
    PLAYERS = 1 << ROLE_PLAYER,
    CREATURES = 1 << ROLE_CREATURE,
    CHARACTERS = PLAYERS | CREATURES,
    DOORS = 1 << ROLE_DOOR,
    PROPS = 1 << ROLE_PROP,
};

#define EXACT(value) ((Fix)((value)*FIX_ONE + 0.5)) /* NOLINT(bugprone-incorrect-roundings) */
#define ROW(form, name, usual, least, most, roles, about)                                          \
    {                                                                                              \
        name, EXACT(usual), EXACT(least), EXACT(most), roles, form, about                          \
    }
#define REAL(...) ROW(NUMBER_REAL, __VA_ARGS__)

static const NumberInfo numbers[KIND_NUMBER_COUNT] = {
    [KIND_HEALTH] = REAL("health", 100, 0.01, 30000, CHARACTERS, "Health when unhurt."),
    [KIND_RADIUS] = REAL("radius", 0.4, 0.05, 2, CHARACTERS | PROPS,
                         "Its size as a target for shots, and as clients draw it."),
    [KIND_SPEED_SNEAK] = REAL("speed.sneak", 1, 0, 30, CHARACTERS, "Cells a second."),
    [KIND_SPEED_WALK] = REAL("speed.walk", 2, 0, 30, CHARACTERS, "Cells a second."),
    [KIND_SPEED_RUN] = REAL("speed.run", 4, 0, 30, CHARACTERS, "Cells a second."),
    [KIND_SPEED_TIRED] = REAL("speed.tired", 3, 0, 30, CREATURES, "Its run, once it is winded."),
    [KIND_NOISE_SNEAK] = REAL("noise.sneak", 0, 0, 96, CHARACTERS, "How far its steps carry."),
    [KIND_NOISE_WALK] = REAL("noise.walk", 0, 0, 96, CHARACTERS, "How far its steps carry."),
    [KIND_NOISE_RUN] = REAL("noise.run", 0, 0, 96, CHARACTERS, "How far its steps carry."),
    [KIND_STAMINA_SECONDS] = REAL("stamina.seconds", 0, 0, 600, CHARACTERS,
                                  "How long it can run before it is winded. 0 is for ever."),
    [KIND_STAMINA_REST_SECONDS] = REAL("stamina.rest_seconds", 10, 0.1, 600, CHARACTERS,
                                       "How long all of its stamina takes to come back."),
    [KIND_STAMINA_RESUME] = REAL("stamina.resume", 0.25, 0, 1, CHARACTERS,
                                 "The share of its stamina at which it stops being winded."),
    [KIND_HUNGER_SECONDS] =
        REAL("hunger.seconds", 0, 0, 30000, PLAYERS, "From well fed to starving. 0 is never."),
    [KIND_HUNGER_DAMAGE] =
        REAL("hunger.damage_per_second", 1, 0, 30000, PLAYERS, "While starving."),
    [KIND_HUNGER_HEAL] = REAL("hunger.heal_per_second", 0, 0, 30000, PLAYERS, "While well fed."),
    [KIND_HUNGER_HEAL_UNDER] = REAL("hunger.heal_under", 0.5, 0, 1, PLAYERS,
                                    "The hunger under which a player counts as well fed."),
    [KIND_SIGHT_AT_NIGHT] = REAL("sight.at_night", 1, 0, 2, CREATURES,
                                 "How far it sees in the dark, as a share of its range by day."),
    [KIND_SIGHT_CELLS] = REAL("sight.cells", 10, 0, 96, CREATURES, "How far it sees."),
    [KIND_SIGHT_DEGREES] =
        REAL("sight.degrees", 360, 0, 360, CREATURES, "The whole width of its cone of sight."),
    [KIND_SIGHT_SNEAKING] = REAL("sight.sneaking", 1, 0, 1, CREATURES,
                                 "The share of that range at which it notices a sneaker."),
    [KIND_SIGHT_KEEP_CELLS] =
        REAL("sight.keep_cells", 2, 0, 32, CREATURES,
             "How much farther it follows someone already in sight. It stops states flapping."),
    [KIND_HEARING_CELLS] =
        REAL("hearing.cells", 0, 0, 96, CHARACTERS, "How far it hears, by walking distance."),
    [KIND_TOUCH_CELLS] =
        REAL("touch.cells", 0, 0, 4, CREATURES, "How near counts as contact. 0 feels none."),
    [KIND_NEAR_MISS_CELLS] = REAL("near_miss.cells", 0, 0, 4, CREATURES,
                                  "How near a shot must pass for it to notice. 0 notices none."),
    [KIND_REMEMBER_SECONDS] = REAL("remember_seconds", 2, 0, 600, CREATURES,
                                   "How long it `detects` someone last seen, heard or felt."),
    [KIND_SENSE_EVERY] =
        REAL("sense_every", 0.2, 0.01, 10, CREATURES, "Seconds from one look to the next."),
    [KIND_DECIDE_EVERY] = REAL("decide_every", 0.2, 0.01, 10, CREATURES,
                               "Seconds between decisions, when nothing urgent forces one."),
    [KIND_GROUP_LEAST] = ROW(NUMBER_WHOLE, "group.least", 1, 1, 64, CREATURES,
                             "The smallest group that a spawner makes."),
    [KIND_GROUP_MOST] = ROW(NUMBER_WHOLE, "group.most", 1, 1, 64, CREATURES,
                            "The largest group that a spawner makes."),
    [KIND_MORALE_START] = REAL("morale.start", 0, 0, 10000, CREATURES, "Morale when fresh."),
    [KIND_MORALE_LOW_UNDER] = REAL("morale.low_under", 0, 0, 10000, CREATURES,
                                   "`morale_low` holds under this. With 0 it has no morale."),
    [KIND_MORALE_PER_DAMAGE] =
        REAL("morale.per_damage", 0, 0, 100, CREATURES,
             "Morale that a point of damage costs. It comes back no faster than the wound heals."),
    [KIND_ATTACK_DAMAGE] = REAL("attack.damage", 0, 0, 30000, CHARACTERS,
                                "Damage of one strike. A player's attack is for bare hands."),
    [KIND_ATTACK_REACH_CELLS] =
        REAL("attack.reach_cells", 1.5, 0.5, 16, CHARACTERS, "How far a strike reaches."),
    [KIND_ATTACK_WIND_UP_SECONDS] = REAL("attack.wind_up_seconds", 0.4, 0, 60, CREATURES,
                                         "The warning that a target gets before the strike."),
    [KIND_ATTACK_COOLDOWN_SECONDS] =
        REAL("attack.cooldown_seconds", 0.6, 0, 60, CHARACTERS, "The pause after a strike."),
    [KIND_ATTACK_ARC_DEGREES] =
        REAL("attack.arc_degrees", 0, 0, 360, CHARACTERS,
             "A creature also hits every enemy in this arc. A player's aim may be off within it."),
    [KIND_ATTACK_KNOCKBACK_CELLS] =
        REAL("attack.knockback_cells", 0, 0, 16, CREATURES, "How far a hit throws its victim."),
    [KIND_USE_CELLS] = REAL("use.cells", 2, 0.5, 16, CHARACTERS,
                            "How far it reaches for a corpse, a door or a hiding place."),
    [KIND_USE_COOLDOWN_SECONDS] =
        REAL("use.cooldown_seconds", 0.2, 0, 60, PLAYERS, "The pause after harvesting or using."),
    [KIND_SWING_SECONDS] =
        REAL("swing.seconds", 0.5, 0, 60, DOORS, "How long it takes to open or to shut."),
    [KIND_SWING_NOISE_CELLS] =
        REAL("swing.noise_cells", 8, 0, 96, DOORS, "How far its sound carries."),
    [KIND_SOLID] = ROW(NUMBER_FLAG, "solid", 0, 0, 1, PROPS, "Whether it stops feet."),
};

const NumberInfo *kind_number_info(KindNumber number)
{
    assert(number < KIND_NUMBER_COUNT);
    return &numbers[number];
}

const char *role_name(Role role)
{
    static const char *const names[ROLE_COUNT] = {"player", "creature", "corpse", "door", "prop"};
    assert(role < ROLE_COUNT);
    return names[role];
}
