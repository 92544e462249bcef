/* A config folder: settings, worlds, kinds, items, loot, brains and rules. A part named `set` has
 * overrides, as KEY=VALUE lines. What loads is drawn, loaded again from its capsule, and played. */
#include <stdlib.h>
#include <string.h>

#include "content/brains/diagram.h"
#include "content/maps/source.h"
#include "fuzz/support/editor.h"
#include "fuzz/support/manor.h"
#include "fuzz/support/phrases.h"
#include "fuzz/support/stock.h"
#include "fuzz/support/trial.h"

enum { MOST_OVERRIDES = 16, TICKS = 50 };

static size_t read_overrides(Source *source, Override *overrides)
{
    size_t count = 0;
    char *rest = source_read(DISK_ROOT "set", source) ? NULL : source->text.bytes;
    for (char *line; count < MOST_OVERRIDES && (line = strsep(&rest, "\n"));) {
        const char *key = strsep(&line, "=");
        if (line)
            overrides[count++] = (Override){key, line, "--set"};
    }
    return count;
}

static void draw_brains(const Content *content)
{
    Text diagram = {0};
    for (uint32_t i = 0; i < content->defs->kinds.count; i++)
        if (content->defs->kinds.items[i].brain)
            brain_diagram(content, content->defs->kinds.items[i].brain, &diagram);
    text_free(&diagram);
}

/* Or its recordings could not be played. */
static void check_capsule(const Content *content)
{
    Problems problems = {0};
    const Text *capsule = &content->defs->capsule;
    Content *again = content_load_capsule(capsule->bytes, capsule->length, &problems);
    if (!again)
        problems_print(&problems, stderr);
    FUZZ_CHECK(again && again->worlds.count == content->worlds.count);
    content_destroy(again);
    problems_free(&problems);
}

static void run(const uint8_t *bytes, size_t size)
{
    stock_mount((FuzzBytes){bytes, size});
    Source set;
    Override overrides[MOST_OVERRIDES];
    size_t count = read_overrides(&set, overrides);
    Problems problems = {0};
    Content *content = content_load(
        &(ContentOptions){DISK_ROOT "config", overrides, count, .keep_capsule = true}, &problems);
    stock_check_problems(&problems, content);
    if (content && trial_is_small(content->defs, content->worlds.items)) {
        /* Each costs as much as the load, so they take turns. */
        if (size % 4 == 0)
            check_capsule(content);
        if (size % 4 == 1)
            draw_brains(content);
        trial_play(content, content->worlds.items, TICKS);
    }
    content_destroy(content);
    text_free(&set.text);
    disk_unmount();
}

static void offer(const FuzzSeeds *seeds, const char *name, Text *input)
{
    fuzz_seed(seeds, name, input->bytes, input->length);
    text_free(input);
}

static void seed_shipped(const FuzzSeeds *seeds)
{
    static const char *const sets[][4] = {
        {"wolf", "config/brains/animal.yaml", "config/brains/roaming.yaml"},
        {"deer", "config/kinds/player.yaml", "config/items.yaml", "config/loot.yaml"},
        {"stalker", "config/brains/stalker.yaml", "config/brains/doors.yaml"},
        {"watcher", "config/brains/haunt.yaml"},
        {"mimic", "config/brains/mimic.yaml"},
        {"soldier", "config/brains/soldier.yaml"},
        {"wisp", "config/rules/escape_the_manor.yaml", "config/gloam.yaml"}};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        Text input = {0}, more = {0};
        text_add(&more, "spawners: [{kind: %s, creatures: 3, route: [[2, 2], [20, 9]]}]\n%s",
                 sets[i][0], strstr(sets[i][1], "rules") ? "rules: escape_the_manor\n" : "");
        manor_add(&input, text_get(&more));
        for (size_t k = 1; k < COUNT_OF(sets[i]) && sets[i][k]; k++)
            stock_add_shipped(&input, sets[i][k]);
        stock_add_part(&input, "set", "worlds=small\nworlds.small.hour=3\nkinds.player.health=9\n");
        offer(seeds, sets[i][1], &input);
        text_free(&more);
    }
}

static void add_line(Text *input, Rng *rng, const char *start, PhraseUse use, bool body)
{
    text_add(input, "%s", start);
    phrases_word(input, rng, use, body);
    text_add(input, "\n");
}

static void add_brain(Text *input, Rng *rng, const char *name, bool body)
{
    stock_add_part(input, name, PHRASE_MEMORY "reactions:\n");
    add_line(input, rng, "  - when: ", PHRASE_CONDITION, body);
    add_line(input, rng, "    then: ", PHRASE_EFFECT, body);
    text_add(input, "states:\n");
    for (int state = 0; state < 2; state++) {
        text_add(input, "  state_%d:\n", state);
        add_line(input, rng, "    enter: ", PHRASE_EFFECT, body);
        add_line(input, rng, "    do: ", PHRASE_TREE, body);
        text_add(input, "    transitions:\n      - {when: {after: 0.5}, to: state_%d}\n", !state);
        add_line(input, rng, "      - when: ", PHRASE_CONDITION, body);
        text_add(input, "        to: state_%d\n", !state);
    }
}

static void seed_made_up(const FuzzSeeds *seeds, uint64_t number)
{
    Rng rng = rng_stream(number, 0);
    Text input = {0};
    bool has_rules = number % 2;
    manor_add(&input, has_rules ? "rules: fate\nspawners: [{kind: beast, count: 2}]\n"
                                : "spawners: [{kind: beast, count: 2, route: [[2, 2], [9, 9]]}]\n");
    stock_add_part(&input, "config/kinds/beast.yaml",
                   "beast:\n  brain: whim\n  hunts: [players]\n  fears: [players]\n  health: 30\n"
                   "  group: {least: 1, most: 2}\n  speed: {walk: 2, run: 5}\n"
                   "  sight: {cells: 10}\n  hearing: {cells: 10}\n  kit: {medkit: 1}\n");
    if (has_rules)
        stock_add_part(&input, "config/brains/whim.yaml", "tree: stand\n");
    add_brain(&input, &rng, has_rules ? "config/rules/fate.yaml" : "config/brains/whim.yaml",
              !has_rules);
    offer(seeds, "a brain of words at random", &input);
}

static void offer_seeds(const FuzzSeeds *seeds)
{
    seed_shipped(seeds);
    for (uint64_t number = 0; number < 40; number++)
        seed_made_up(seeds, number);
    Text input = {0};
    stock_add_shipped(&input, "config/bench.yaml");
    memcpy(input.bytes, "config/gloam.yaml", strlen("config/gloam.yaml"));
    stock_add_part(&input, "set", "bench.creatures=20\nbench.size=48\nbench.mix=wanderers\n");
    text_add(&input, "deer wolf bear stalker haunt mimic soldier");
    offer(seeds, "config/bench.yaml", &input);
}

static void seed(const FuzzSeeds *seeds)
{
    stock_offer_seeds(seeds, offer_seeds);
}

static void start(void)
{
    editor_start(true);
}

const FuzzTarget fuzz_content = {start, seed, run, .max_bytes = 16384};
