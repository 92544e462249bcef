/* main.c: gloam-sim's arguments and exit status. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/options.h"
#include "base/secret.h"
#include "base/text.h"
#include "report.h"
#include "spread.h"

enum { GIVE_UP_MS = 10000, LIST_MOST_BYTES = 4096 };
enum { DAY_SECONDS = 24 * 3600, YEAR_SECONDS = 365 * DAY_SECONDS };

static const Behaviour *find_behaviour(const char *name)
{
    const Behaviour *behaviour;
    for (size_t i = 0; (behaviour = behaviour_at(i)); i++)
        if (strcmp(behaviour->name, name) == 0)
            return behaviour;
    fprintf(stderr, "gloam-sim: unknown behaviour `%s`; choose from", name);
    for (size_t i = 0; (behaviour = behaviour_at(i)); i++)
        fprintf(stderr, "%s %s", i ? "," : "", behaviour->name);
    fputc('\n', stderr);
    return NULL;
}

static bool check_text(const char *option, const char *text, size_t most_bytes)
{
    size_t size = strlen(text);
    if (size > 0 && size <= most_bytes && text_is_printable(text, size))
        return true;
    fprintf(stderr, "gloam-sim: --%s takes 1 to %zu bytes of printable UTF-8\n", option,
            most_bytes);
    return false;
}

static bool cannot_write(const char *path)
{
    fprintf(stderr, "gloam-sim: cannot write the report `%s`: %s\n", path, strerror(errno));
    return false;
}

/* Before the run, so that a long one is not wasted. An earlier report is left as it is. */
static bool check_report(const char *path)
{
    const char *ending = strrchr(path, '.');
    if (!ending || strcasecmp(ending, ".json") != 0) {
        fprintf(stderr, "gloam-sim: --report takes a name that ends in .json, not `%s`\n", path);
        return false;
    }
    FILE *fresh = fopen(path, "wx");
    FILE *file = fresh ? fresh : fopen(path, "a");
    if (!file)
        return cannot_write(path);
    fclose(file);
    if (fresh)
        unlink(path);
    return true;
}

static bool save_report(const json_t *report, const char *path)
{
    FILE *file = fopen(path, "w");
    if (!file)
        return cannot_write(path);
    bool written = report_write_json(report, file);
    return (fclose(file) == 0 && written) || cannot_write(path);
}

static bool check(const SwarmPlan *plan, const TextList *reports)
{
    bool fine = plan->behaviour && check_text("prefix", plan->prefix, SWARM_PREFIX_MOST_BYTES);
    for (uint32_t i = 0; fine && i < reports->count; i++)
        fine = check_report(reports->items[i]);
    return fine;
}

/* Frees the list. */
static bool join_with_commas(const char *option, TextList *given, Text *joined)
{
    bool fine = true;
    for (uint32_t i = 0; fine && i < given->count; i++) {
        const char *text = given->items[i];
        fine = check_text(option, text, LIST_MOST_BYTES);
        if (fine && (text[0] == ',' || text[strlen(text) - 1] == ',' || strstr(text, ",,"))) {
            fprintf(stderr, "gloam-sim: --%s has a comma with nothing beside it\n", option);
            fine = false;
        }
        text_add(joined, "%s%s", i ? "," : "", text);
    }
    free(given->items);
    return fine;
}

static int judge(const Tally *tally)
{
    if (tally->failed == 0 && tally->dropped == 0)
        return EXIT_FINE;
    fprintf(stderr, "gloam-sim: %u could not connect and %u were dropped:\n", tally->failed,
            tally->dropped);
    for (uint32_t i = 0; i < tally->problems.count; i++) {
        const Problem *problem = &tally->problems.items[i];
        fprintf(stderr, "  %u x %s: %s\n", problem->count, gloam_reason_name(problem->reason),
                problem->text);
        if (problem->reason == GLOAM_REASON_NEEDS_PASSWORD ||
            problem->reason == GLOAM_REASON_NEEDS_TOKEN)
            fprintf(stderr, "    Set GLOAM_ENTRY_%s as the server has it.\n",
                    problem->reason == GLOAM_REASON_NEEDS_TOKEN ? "KEY" : "PASSWORD");
    }
    return EXIT_CHECK_FAILED;
}

static int conclude(const Run *run, const TextList *reports)
{
    json_t *report = report_make(run);
    bool saved = true;
    for (uint32_t i = 0; i < reports->count; i++)
        saved &= save_report(report, reports->items[i]);
    report_write_summary(report, stdout);
    fflush(stdout);
    json_decref(report);
    int status = judge(&run->tally);
    return saved ? status : EXIT_BAD_INPUT;
}

static bool read_arguments(int argc, char **argv, Run *run, TextList *reports, int *status)
{
    SwarmPlan *plan = &run->plan;
    *plan = (SwarmPlan){.give_up_ms = GIVE_UP_MS, .seed = 1};
    run->seconds = 10;
    uint64_t clients = 10, joins_per_second = 500, loss = 0, latency = 0, jitter = 0;
    uint64_t guest_percent = 0, stay = 0, away = 5, vanish = 0;
    bool guests = false, some_guests = false, needs_stay = false;
    const char *behaviour = "walk";
    TextList servers = {0}, worlds = {0};
    const Option options[] = {
        {"server", "HOST:PORT", "the game port (127.0.0.1:7777); may be repeated",
         .list = &servers},
        {"clients", "N", "how many players (10)", .number = &clients, 1, SWARM_MOST_CLIENTS},
        {"seconds", "S", "how long to play once the last has started (10)", .number = &run->seconds,
         1, YEAR_SECONDS},
        {"world", "NAME", "the world to join (the server's first); may be repeated",
         .list = &worlds},
        {"spread", NULL, "deal them evenly over every copy of those worlds, or of all",
         .flag = &run->spread},
        {"behaviour", "NAME", "walk, hunt, hide, or mixed: some of each (walk)",
         .text = &behaviour},
        {"seed", "N", "for the bots' choices (1)", .number = &plan->seed, 0, INT64_MAX},
        {"prefix", "TEXT", "name them TEXT-1, TEXT-2... (bot, or guest)", .text = &plan->prefix},
        {"guests", NULL, "join as guests, whose characters are not kept", .flag = &guests},
        {"guest-percent", "PERCENT", "only so many of them do (0)", .number = &guest_percent, 0,
         100, &some_guests},
        {"stay", "S", "churn: each leaves after so long on average, and comes back",
         .number = &stay, 1, DAY_SECONDS},
        {"away", "S", "how long each then stays away, on average (5)", .number = &away, 0,
         DAY_SECONDS, &needs_stay},
        {"vanish", "PERCENT", "so many leave without a word, as in a crash (0)", .number = &vanish,
         0, 100, &needs_stay},
        {"joins-per-second", "N", "how fast clients are started (500)", .number = &joins_per_second,
         1, 100000},
        {"loss", "PERCENT", "lose so many datagrams each way; some more come twice or late (0)",
         .number = &loss, 0, 100},
        {"latency", "MS", "add this to the round trip (0)", .number = &latency, 0, 10000},
        {"jitter", "MS", "vary each datagram's delay by up to this (0)", .number = &jitter, 0,
         10000},
        {"report", "FILE.json", "also write the figures there; may be repeated", .list = reports},
    };
    const Usage usage = {
        .program = "gloam-sim",
        .about = "Plays a Gloam server with simulated players, and reports what they measured.\n"
                 "For a server that asks, set GLOAM_ENTRY_PASSWORD, or GLOAM_ENTRY_KEY for the\n"
                 "bots to mint tokens with. With _FILE after it, either names a file.\n"
                 "The exit status is 1 if any could not connect or was dropped.",
        .examples =
            "  gloam-sim --clients 200 --seconds 30 --behaviour hunt\n"
            "  gloam-sim --server 127.0.0.1:7777 --clients 1000 --guests --report run.json\n"
            "  gloam-sim --clients 500 --seconds 600 --stay 60 --away 10 --vanish 25\n"
            "  gloam-sim --server 10.0.0.1 --server 10.0.0.2 --world wilds --spread\n",
        .options = options,
        .option_count = COUNT_OF(options)};
    if (!options_read(&usage, argc, argv, NULL, status)) {
        free(servers.items);
        free(worlds.items);
        return false;
    }
    bool listed = join_with_commas("server", &servers, &run->servers);
    listed &= join_with_commas("world", &worlds, &run->worlds);
    plan->server = run->servers.length ? text_get(&run->servers) : "127.0.0.1:7777";
    plan->world = run->worlds.length ? text_get(&run->worlds) : NULL;
    plan->clients = (uint32_t)clients;
    plan->joins_per_second = (uint32_t)joins_per_second;
    plan->loss_percent = (uint32_t)loss;
    plan->latency_ms = (uint32_t)latency;
    plan->jitter_ms = (uint32_t)jitter;
    plan->behaviour = find_behaviour(behaviour);
    plan->guest_percent = guests ? 100 : (uint32_t)guest_percent;
    plan->churn = (Churn){(uint32_t)stay * 1000, (uint32_t)away * 1000, (uint32_t)vanish};
    if (!plan->prefix)
        plan->prefix = plan->guest_percent == 100 ? "guest" : "bot";
    const char *clash = guests && some_guests ? "give --guests or --guest-percent, not both"
                        : needs_stay && !stay ? "--away and --vanish need --stay"
                                              : NULL;
    if (clash)
        fprintf(stderr, "gloam-sim: %s\n", clash);
    *status = EXIT_BAD_INPUT;
    return listed && !clash && check(plan, reports);
}

static bool read_secrets(SwarmPlan *plan, Text *password, Text *key)
{
    Text error = {0};
    bool fine = secret_from_environment("GLOAM_ENTRY_PASSWORD", password, &error) &&
                secret_from_environment("GLOAM_ENTRY_KEY", key, &error);
    if (!fine)
        fprintf(stderr, "gloam-sim: %s\n", text_get(&error));
    text_free(&error);
    plan->password = text_get(password);
    plan->token_key = text_get(key);
    return fine;
}

static int perform(Run *run, const TextList *reports)
{
    Text names = {0};
    int status = run->spread ? spread_find(&run->plan, &names) : EXIT_FINE;
    if (run->spread)
        run->plan.world = text_get(&names);
    if (status == EXIT_FINE)
        status = run_perform(run) ? conclude(run, reports) : EXIT_BAD_INPUT;
    run->plan.world = NULL;
    text_free(&names);
    return status;
}

int main(int argc, char **argv)
{
    Run *run = NEW(Run, 1);
    TextList reports = {0};
    Text password = {0}, key = {0};
    int status = EXIT_BAD_INPUT;
    if (read_arguments(argc, argv, run, &reports, &status) &&
        read_secrets(&run->plan, &password, &key))
        status = perform(run, &reports);
    text_free(&run->servers);
    text_free(&run->worlds);
    tally_free(&run->tally);
    text_free(&password);
    text_free(&key);
    free(reports.items);
    free(run);
    return status;
}
