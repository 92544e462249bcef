/* item.h: things that are carried, and the loot tables that make them. */
#pragma once
#include "base/fix.h"
#include "defs/ids.h"
#include "defs/look.h"

#define ITEM_MAX_TYPES 1024
/* The most of one item that one holder can have. More is refused, and stays where it was. */
#define ITEM_MAX_COUNT 1000000000

typedef enum { WEAPON_NONE, WEAPON_MELEE, WEAPON_GUN } WeaponType;

typedef struct {
    WeaponType type;
    Fix damage;
    Fix reach_cells;
    Fix cooldown_seconds;
    Fix arc_degrees;  /* Melee: how far the aim may be off, both sides together. */
    Fix noise_cells;  /* How far its sound carries. */
    ItemId ammo;      /* Gun: one is spent a shot. NO_ID for none. */
    int32_t magazine; /* Gun: shots between reloads, or 0 for no reloading. */
    Fix reload_seconds;
} Weapon;

/* What eating or applying one does. */
typedef struct {
    bool possible;
    Fix food;   /* The share of hunger that it takes away. */
    Fix health; /* It may be negative. */
} Nourishment;

typedef struct {
    int32_t makes; /* 0 when there is no recipe. */
    const Stack *needs;
    uint32_t need_count;
    KindId at; /* The prop that must be in reach, or NO_ID. */
} Recipe;

typedef struct {
    const char *name;
    int32_t harvest_count; /* How many one harvest takes; at least 1. */
    Weapon weapon;
    Nourishment consume;
    Recipe recipe;
    Look look;
} ItemDef;

/* With this chance, from `least` to `most` of the item. */
typedef struct {
    ItemId item;
    int32_t least, most;
    Fix chance;
} LootRow;
