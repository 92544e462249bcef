/* Every kind of bad client against a real server, in which Ada plays throughout. */
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "support/rogue.h"
#include "support/scrape.h"

enum { MOST_KINDS = 40, LEAST_DEEDS = 14, LEAST_DATAGRAMS = 200, LOOK_EVERY_MS = 50 };

/* A sanitizer keeps what is freed, so its memory tells nothing. */
#if defined(__SANITIZE_ADDRESS__) || defined(TEST_UNDER_TSAN)
enum { MEMORY_IS_TELLING = false };
#else
enum { MEMORY_IS_TELLING = true };
#endif
#define MOST_GROWTH_BYTES 8e6

typedef struct {
    Rogue *rogue;
    double before;
} Trial;

typedef struct {
    void *folder;
    Precinct precinct;
    GloamClient *ada, *newcomer;
    Trial trials[MOST_KINDS];
    uint64_t seed, slow_deeds_ms, looked_ms;
} Assize;

static int setup(void **state)
{
    Assize *assize = *state = NEW(Assize, 1);
    assize->seed = test_seed(1);
    return test_folder_setup(&assize->folder);
}

static int teardown(void **state)
{
    Assize *assize = *state;
    for (size_t i = 0; i < MOST_KINDS; i++)
        rogue_destroy(assize->trials[i].rogue);
    gloam_client_destroy(assize->ada);
    gloam_client_destroy(assize->newcomer);
    test_server_free(&assize->precinct.server);
    int result = test_folder_teardown(&assize->folder);
    free(assize);
    return result;
}

static const GloamSelf *update(GloamClient *client)
{
    gloam_client_update(client, clock_now_ms());
    for (const GloamEvent *event; (event = gloam_client_next_event(client));)
        if (event->type == GLOAM_EVENT_DISCONNECTED && event->reason > 0 &&
            event->reason < CLOSE_REASON_COUNT)
            fail_msg("an honest player was sent away: %s", event->text);
    return gloam_client_self(client);
}

/* Those that the server is slow to answer go on in the background, and gently. */
static bool play(Assize *assize)
{
    bool due = clock_now_ms() - assize->slow_deeds_ms >= LOOK_EVERY_MS;
    if (due)
        assize->slow_deeds_ms = clock_now_ms();
    for (size_t i = 0; i < MOST_KINDS; i++) {
        Rogue *rogue = assize->trials[i].rogue;
        if (rogue && (due || !rogue->kind->slow))
            rogue_step(rogue);
    }
    return update(assize->ada) != NULL;
}

static double metric(const Assize *assize, const char *series)
{
    return test_metric(&assize->precinct.server, series);
}

static void begin(Assize *assize, const RogueKind *kind)
{
    assize->trials[kind - rogue_kinds] =
        (Trial){rogue_create(kind, &assize->precinct, assize->seed), metric(assize, kind->series)};
}

static bool is_answered(Assize *assize, const Trial *trial)
{
    const RogueKind *kind = trial->rogue->kind;
    uint32_t least = kind->slow                         ? 1
                     : kind->stage == ROGUE_UNCONNECTED ? LEAST_DATAGRAMS
                                                        : LEAST_DEEDS;
    if (!play(assize) || clock_now_ms() - assize->looked_ms < LOOK_EVERY_MS ||
        (kind->told && trial->rogue->told < least))
        return false;
    assize->looked_ms = clock_now_ms();
    return metric(assize, kind->series) >= trial->before + least;
}

/* On a loaded machine she may lose patience and rejoin, and must then ask again. */
static bool ada_has_acted(Assize *assize, uint64_t *asked_in_session, uint64_t action)
{
    uint64_t session = gloam_client_stats(assize->ada)->welcomes;
    if (*asked_in_session != session &&
        gloam_client_act(assize->ada, GLOAM_ACTION_RELOAD, 0, 0, -1, 0))
        *asked_in_session = session;
    return gloam_client_self(assize->ada)->last_action > action;
}

static void assert_honest_are_served(Assize *assize)
{
    WAIT_UNTIL(play(assize));
    uint64_t session = 0, action = gloam_client_self(assize->ada)->last_action;
    assize->newcomer = precinct_visitor(&assize->precinct, "Bo");
    WAIT_UNTIL(play(assize) && ada_has_acted(assize, &session, action) && update(assize->newcomer));
    gloam_client_destroy(assize->newcomer);
    assize->newcomer = NULL;
}

static void finish(Assize *assize, const RogueKind *kind)
{
    Trial *trial = &assize->trials[kind - rogue_kinds];
    print_message("%s\n", kind->name);
    WAIT_UNTIL(is_answered(assize, trial));
    assert_honest_are_served(assize);
    for (uint32_t i = 0; kind->stage == ROGUE_CONNECTED && i < trial->rogue->link_count; i++)
        assert_true(!trial->rogue->links[i].bare.welcomed || *trial->rogue->token);
    rogue_destroy(trial->rogue);
    trial->rogue = NULL;
}

static void try_all(Assize *assize, bool tokens)
{
    assize->precinct = (Precinct){.tokens = tokens, .max_clients = 40, .victim = "Ada"};
    precinct_open(&assize->precinct, assize->folder);
    assize->ada = precinct_visitor(&assize->precinct, "Ada");
    WAIT_UNTIL(play(assize));
    double most_bytes = metric(assize, "process_resident_memory_bytes") + MOST_GROWTH_BYTES;
    for (const RogueKind *kind = rogue_kinds; kind->name; kind++) {
        assert_in_range(kind - rogue_kinds, 0, MOST_KINDS - 1);
        if (kind->tokens == tokens && kind->slow)
            begin(assize, kind);
    }
    for (int slow = 0; slow <= 1; slow++) {
        for (const RogueKind *kind = rogue_kinds; kind->name; kind++) {
            if (kind->tokens != tokens || kind->slow != slow)
                continue;
            if (!slow)
                begin(assize, kind);
            finish(assize, kind);
            if (MEMORY_IS_TELLING)
                assert_in_range(metric(assize, "process_resident_memory_bytes"), 0, most_bytes);
        }
    }
    assert_int_equal(metric(assize, "gloam_socket_errors_total"), 0);
}

static void each_is_refused_and_counted_while_others_play(void **state)
{
    try_all(*state, false);
}

static void each_bad_token_is_refused_and_counted_while_others_play(void **state)
{
    try_all(*state, true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(each_is_refused_and_counted_while_others_play, setup,
                                        teardown),
        cmocka_unit_test_setup_teardown(each_bad_token_is_refused_and_counted_while_others_play,
                                        setup, teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
