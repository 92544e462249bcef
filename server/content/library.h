/* library.h: the loader's own state, and the stages that share it. */
#pragma once
#include "ai/word.h"
#include "content/content.h"
#include "content/forms.h"
#include "content/maps/load.h"

/* Something in a brain that can be checked only once the kinds, or a world, are known. */
typedef struct {
    enum {
        MENTION_NAME, /* Of something on the map. */
        MENTION_BODY, /* A word that needs one. */
        MENTION_TEXT,
        MENTION_ID, /* A kind or an item, which `means` tells apart. */
    } type;
    const char *text, *file;
    int line;
    Meaning means;
    uint16_t id;
} Mention;

/* One named kind, brain, item, loot table or world, as it was written. */
typedef struct Definition {
    const char *name;
    const Yaml *body; /* NULL when its file could not be read, or for a world has not been yet. */
    const char *path; /* Of a brain's or world's own file. */
    uint32_t layer;
    struct Definition *earlier; /* What it replaced, from an earlier layer. */
    enum { NOT_STARTED, STARTED, FINISHED } progress;
    union {
        const Brain *brain; /* NULL when it is broken, or can only be included. */
        struct KindDraft *kind;
        struct {
            const LootRow *rows;
            uint32_t count;
        } loot;
    } made;
    bool only_a_part; /* A brain with no states or tree. */
    const Mention *mentions;
    uint32_t mention_count;
} Definition;

typedef struct {
    const char *what; /* "kind" */
    ARRAY(Definition *) all;
    bool incomplete; /* A file could not be read, so an unknown name may be no mistake. */
} Shelf;

/* What a compiled part of a brain was written as. */
typedef struct {
    const void *part; /* A BrainRule, or the `args` of a BrainNode. */
    const Yaml *source;
} Origin;

typedef struct Library {
    Content *content;
    Defs *defs;
    /* Those of the call in progress. There are no options once content_load has returned. */
    const ContentOptions *options;
    Problems *problems;
    bool *overrides_used;
    uint32_t key_errors; /* Those among the problems that keys_check found. */

    uint32_t layer; /* Each folder, and each mapping of inline content, is one. */
    Shelf kinds, brains, items, loot, worlds;
    ARRAY(struct KindDraft *) drafts; /* By KindId. */
    ARRAY(Origin) origins;
    Arena arena; /* The trees, and what the settings and the worlds point to. */
} Library;

/* The top of gloam.yaml. */
typedef struct {
    Settings settings;
    const Yaml *content, *worlds, *kinds, *brains, *items, *loot;
    struct {
        uint32_t creatures, size;
        uint64_t seed;
        const Yaml *mix, *mixes, *world;
    } bench;
} Config;

/* library.c */
Library *library_create(Content *content);
void library_destroy(Library *library);
void library_add_folder(Library *library, const char *folder);
/* Adds each member of a mapping, which may be NULL, to the present layer. */
void library_add_all(Library *library, Shelf *shelf, const Yaml *map);
/* The index of a name, or NO_ID. Kinds and items have the same index in the Defs. */
uint16_t shelf_find(const Shelf *shelf, const char *name);
/* The same for a name in a file, which it reports when it is unknown. `name` may be NULL. */
uint16_t shelf_read(const Shelf *shelf, const Yaml *name, Problems *problems);
/* A mapping's key as a value, to be read as one. */
Yaml key_as_value(const Yaml *member);
/* Where to report a definition as a whole. */
Yaml definition_place(const Definition *definition);

/* settings.c */
void config_read(Library *library, const Yaml *top, Config *config);

/* overrides.c. `prefix` is "", or ends with a dot: "worlds.wilds.". */
void overrides_answer(Library *library, const char *prefix, Answers *answers);
void overrides_report_unused(Library *library);

/* look.c: `value` over `under`, in the arena of the Defs. */
Look look_read(Library *library, const Yaml *value, Look under);

/* items.c */
void items_load(Library *library);
/* After the kinds, which recipes may name. */
void recipes_load(Library *library);
void loot_read(Library *library, const Yaml *value, Kind *kind);
void kit_read(Library *library, const Yaml *value, Kind *kind);

/* kinds.c. `config` is where to report a kind that every game needs and this one lacks. */
void kinds_load(Library *library, const Yaml *config);

/* brains/compile.c */
void brains_load(Library *library);

/* worlds.c */
void worlds_load(Library *library, const Yaml *top, const Config *config);

/* copies.c */
/* Adds the world to the content: as it is, or once for each of its copies. */
void copies_add(Library *library, const Definition *definition, const WorldDef *world);
/* The world of which `name` is a copy that has been added, or NULL. */
const char *copies_origin(const Library *library, const char *name);

/* objectives.c. The world has its map, unless that is broken. */
void objectives_read(Library *library, const Yaml *name, WorldDef *world);

/* After the kinds: checks what every brain says of kinds and flags. */
void objectives_check_brains(Library *library);

/* keys.c: reports each door whose key a player cannot come by in that world. */
void keys_check(Library *library, const WorldDef *world);

/* objects.c: adds a world file's `objects` to its map. */
void objects_add(Library *library, Map *map, const Yaml *objects);

/* population.c: the spawners and props of the map's markers, and then those of two lists. */
void population_build(Library *library, Map *map, const Yaml *spawners, const Yaml *player_spawns,
                      WorldDef *world);
/* Whether a kind may be spawned. It reports one that may not. */
bool population_is_creature(Library *library, KindId kind, const Yaml *where);

/* bench.c: the benchmark world's map, or NULL, and its spawners. */
Map *bench_build(Library *library, const Config *config, WorldDef *world);
