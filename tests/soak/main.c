/* soak: its arguments, and a run from the server's start to the audit. */
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "base/clock.h"
#include "base/options.h"
#include "soak.h"
#include "support/scrape.h"

#define KEY "the key of a soak, which guards only loopback"

enum {
    LOOK_EVERY_MS = 500, /* At one world. A sample follows each round of them. */
    SAY_EVERY_MS = 60000,
    FAILURES_SHOWN = 40,
    /* A right to rejoin lasts 300 s, and is swept away within 60 more. */
    PASSES_LAST_SECONDS = 360,
};

const char *const soak_worlds[SOAK_WORLDS] = {"manor", "outpost", "wilds-1", "wilds-2"};

void soak_fail(Soak *soak, const char *format, ...)
{
    if (soak->failures++ >= FAILURES_SHOWN)
        return;
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "soak: at %" PRIu64 " s, %s\n", (clock_now_ms() - soak->began_ms) / 1000,
            text_get(&text));
    text_free(&text);
}

json_t *soak_ask(const Soak *soak, uint32_t world, const char *rest)
{
    char path[96];
    snprintf(path, sizeof path, "/api/worlds/%s/%s", soak_worlds[world], rest);
    return test_http_json(soak->server.admin_port, path);
}

static void start_server(Soak *soak, Arena *arena)
{
    static const char *const environment[] = {"GLOAM_ENTRY_KEY=" KEY, NULL};
    static const char *const worlds[] = {"wilds", "manor", "outpost"};
    const SoakPlan *plan = &soak->plan;
    const char *rot[COUNT_OF(worlds)], *linger[COUNT_OF(worlds)], *spawn[COUNT_OF(worlds)];
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        rot[i] = arena_format(arena, "--set=worlds.%s.rot_seconds=%" PRIu64, worlds[i],
                              plan->rot_seconds);
        linger[i] = arena_format(arena, "--set=worlds.%s.linger_seconds=%" PRIu64, worlds[i],
                                 plan->linger_seconds);
        /* Such a crowd watches every spawner, and would soon have nothing left to hunt. */
        spawn[i] = arena_format(arena, "--set=worlds.%s.spawn_in_sight=true", worlds[i]);
    }
    soak->server = (TestServer){.program = plan->gloam, .environment = environment};
    test_server_start(&soak->server, soak->folder, "--set=worlds.wilds.copies=2",
                      "--set=entry.token_seconds=30", "--set=net.max_clients=4000", rot[0], rot[1],
                      rot[2], linger[0], linger[1], linger[2], spawn[0], spawn[1], spawn[2], NULL);
    soak->redis = redisConnectUnix(arena_format(arena, "%s/data/redis.sock", soak->folder));
}

static void play(Soak *soak)
{
    uint32_t stay_ms = (uint32_t)soak->plan.stay_seconds * 1000;
    soak->crowd = (SwarmPlan){.server = soak->server.address,
                              .world = "wilds,manor,wilds,outpost,wilds",
                              .prefix = "soak",
                              .token_key = KEY,
                              .mix = mix_even(),
                              .clients = (uint32_t)soak->plan.bots,
                              .joins_per_second = 50,
                              .seed = soak->plan.seed,
                              .loss_percent = 2,
                              .guest_percent = 30,
                              .churn = {stay_ms, stay_ms / 4, .vanish_percent = 30},
                              .watcher = {ghosts_watch, soak}};
    soak->swarm = swarm_create(&soak->crowd, &soak->tally);
    assert_non_null(soak->swarm);
    soak->began_ms = clock_now_ms();
    uint64_t look_ms = soak->began_ms, say_ms = soak->began_ms + SAY_EVERY_MS;
    uint64_t end_ms = soak->began_ms + soak->plan.seconds * 1000;
    for (uint32_t looks = 0; clock_now_ms() < end_ms || soak->samples[0].count < 3 ||
                             swarm_started(soak->swarm) < soak->plan.bots;) {
        swarm_step(soak->swarm, BOT_ACTIVE);
        if (clock_now_ms() < look_ms)
            continue;
        ghosts_look(soak, looks++ % SOAK_WORLDS);
        if (looks % SOAK_WORLDS == 0)
            growth_sample(soak);
        look_ms = clock_now_ms() + LOOK_EVERY_MS;
        if (look_ms > say_ms) {
            fprintf(stderr, "%" PRIu64 " s: %u playing, %u visits\n",
                    (say_ms - soak->began_ms) / 1000, soak->tally.playing, soak->tally.visits);
            say_ms += SAY_EVERY_MS;
        }
    }
    for (end_ms = clock_now_ms() + TEST_PATIENCE_MS;
         swarm_remaining(soak->swarm) && clock_now_ms() < end_ms;)
        swarm_step(soak->swarm, BOT_FINISHING);
    swarm_destroy(soak->swarm);
}

/* A run in which little happened would prove nothing. */
static void report_play(Soak *soak, bool is_long)
{
    const Tally *tally = &soak->tally;
    printf("%u visits: %u left, %u vanished, %u dropped, %u never let in. %" PRIu64
           " kills, %" PRIu64 " deaths, %" PRIu64 " harvests; %.1f ticks a second.\n",
           tally->visits, tally->left, tally->vanished, tally->dropped, tally->failed, tally->kills,
           tally->deaths, tally->harvests,
           (double)tally->server_ticks * NS_A_SECOND / (double)MAX(tally->server_ticks_ns, 1));
    printf("Ghosts: %" PRIu64 " in %" PRIu64 " entities of mirrors, %" PRIu64 " in %" PRIu64
           " players of the server.\n",
           soak->mirror_ghosts, soak->entities_compared, soak->server_ghosts,
           soak->players_compared);
    for (uint32_t i = 0; i < tally->problems.count; i++)
        printf("  %u x %s\n", tally->problems.items[i].count, tally->problems.items[i].text);
    if (tally->failed || tally->still_out)
        soak_fail(soak, "%u bots were kept out", tally->failed + tally->still_out);
    if (!tally->left || !tally->vanished || !soak->entities_compared || !soak->players_compared ||
        (is_long && !tally->harvests))
        soak_fail(soak, "too little happened: give it more time or more bots");
}

static void audit(Soak *soak, Arena *arena)
{
    TestProcess process = {0};
    const char *argv[] = {soak->plan.gloam,
                          "audit",
                          "--set=worlds.wilds.copies=2",
                          "--data-dir",
                          arena_format(arena, "%s/data", soak->folder),
                          NULL};
    test_process_start(&process, argv, NULL);
    if (test_process_stop(&process, 0) == 0)
        puts("The books balance.");
    else
        soak_fail(soak, "the audit failed:\n%s", test_process_output(&process));
    test_process_free(&process);
}

static void perform(Soak *soak)
{
    const SoakPlan *plan = &soak->plan;
    printf("%" PRIu64 " bots for %" PRIu64 " s; corpses rot in %" PRIu64 " s; seed %" PRIu64 "\n",
           plan->bots, plan->seconds, plan->rot_seconds, plan->seed);
    Arena arena = {0};
    start_server(soak, &arena);
    play(soak);
    ghosts_check_empty(soak);

    uint64_t steady_from = MAX(plan->rot_seconds, PASSES_LAST_SECONDS) + 2 * plan->stay_seconds;
    bool judged = plan->seconds / 3 >= steady_from;
    growth_report(soak, judged);
    if (!judged)
        printf("Growth was not judged: that takes %" PRIu64 " s.\n", 3 * steady_from);
    report_play(soak, judged);

    redisFree(soak->redis);
    if (test_process_stop(&soak->server.process, SIGTERM) != 0)
        soak_fail(soak, "the server ended badly:\n%s", test_process_output(&soak->server.process));
    audit(soak, &arena);
    puts(soak->failures ? "FAILED" : "Passed");

    test_server_free(&soak->server);
    ghosts_free(soak);
    growth_free(soak);
    tally_free(&soak->tally);
    arena_free(&arena);
}

static bool read_arguments(int argc, char **argv, SoakPlan *plan, int *status)
{
    *plan = (SoakPlan){.bots = 500,
                       .seed = 1,
                       .stay_seconds = 60,
                       .rot_seconds = 300,
                       .linger_seconds = 10,
                       .gloam = GLOAM_BIN_DIR "/gloam"};
    uint64_t minutes = 30;
    const Option options[] = {
        {"minutes", "N", "how long the bots play (30)", .number = &minutes, 1, 100000},
        {"seconds", "S", "or this, for a short run", .number = &plan->seconds, 1, 3600},
        {"bots", "N", "how many (500)", .number = &plan->bots, 1, 2000},
        {"seed", "N", "for the bots (1)", .number = &plan->seed, 0, INT64_MAX},
        {"stay", "S", "a visit's mean length (60)", .number = &plan->stay_seconds, 1, 3600},
        {"rot", "S", "the worlds' rot_seconds (300)", .number = &plan->rot_seconds, 1, 86400},
        {"linger", "S", "their linger_seconds (10)", .number = &plan->linger_seconds, 0, 3600},
        {"gloam", "FILE", "the server to run (the build's)", .text = &plan->gloam},
        {"samples", "FILE", "write every sample there, with tabs", .text = &plan->samples},
    };
    const Usage usage = {.program = "soak",
                         .about = "Plays a server with bots that come and go, and fails if it "
                                  "grows or keeps a ghost.",
                         .examples = "  soak --samples soak.tsv\n"
                                     "  soak --minutes 120 --rot 1800\n",
                         .options = options,
                         .option_count = COUNT_OF(options)};
    bool fine = options_read(&usage, argc, argv, NULL, status);
    plan->seconds = plan->seconds ? plan->seconds : minutes * 60;
    return fine;
}

int main(int argc, char **argv)
{
    static Soak soak;
    int status = EXIT_FINE;
    if (!read_arguments(argc, argv, &soak.plan, &status))
        return status;
    setvbuf(stdout, NULL, _IOLBF, 0);
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    void *folder = NULL;
    if ((soak.plan.samples && !(soak.sample_file = fopen(soak.plan.samples, "we"))) ||
        test_folder_setup(&folder) != 0) {
        perror(folder ? folder : soak.plan.samples);
        free(folder);
        return EXIT_BAD_INPUT;
    }
    soak.folder = folder;
    perform(&soak);
    if (soak.sample_file)
        fclose(soak.sample_file);
    return test_folder_teardown(&folder) == 0 && !soak.failures ? EXIT_FINE : EXIT_CHECK_FAILED;
}
