#include "arguments.h"

#include <stdlib.h>
#include <string.h>

#include "base/secret.h"
#include "forms.h"

enum { GIVE_UP_MS = 10000, LIST_MOST_BYTES = 4096 };
enum { DAY_SECONDS = 24 * 3600, YEAR_SECONDS = 365 * DAY_SECONDS };
enum { SEARCH_CLIENTS = 4000, SEARCH_WARM_UP_SECONDS = 5 };

/* What the plan does not take as it is given. */
typedef struct {
    uint64_t clients, threads, joins_per_second, loss, latency, jitter;
    uint64_t guest_percent, stay, away, vanish;
    bool guests, has_guest_percent, needs_stay, has_clients, has_seconds, has_warm_up;
    TextList servers, worlds, admins, stages, thresholds;
} Given;

static bool read_options(Arguments *arguments, Given *given, int argc, char **argv, int *status)
{
    RunPlan *plan = &arguments->plan;
    const Option options[] = {
        {"server", "HOST:PORT", "the game port (127.0.0.1:7777); may be repeated",
         .list = &given->servers},
        {"admin", "HOST:PORT", "the admin port, for the server's own figures; may be repeated",
         .list = &given->admins},
        {"clients", "N", "how many players (10); for --search, the most to try (4000)",
         .number = &given->clients, 1, SWARM_MOST_CLIENTS, &given->has_clients},
        {"warm-up", "S", "play so long before measuring (0; for --search, 5)",
         .number = &plan->warm_up_seconds, 0, YEAR_SECONDS, &given->has_warm_up},
        {"seconds", "S", "how long to play once all are in and warmed up (10)",
         .number = &plan->seconds, 1, YEAR_SECONDS, &given->has_seconds},
        {"stage", "TIME:N", "ramp to N players over TIME, as in 30s:500; may be repeated",
         .list = &given->stages},
        {"require", "THRESHOLD", "fail unless it holds, as in 'dropped<5'; may be repeated",
         .list = &given->thresholds},
        {"search", NULL, "find the most players with which the thresholds hold",
         .flag = &arguments->search},
        {"report", "FILE", "also write FILE.json, or FILE.html with plots; may be repeated",
         .list = &arguments->reports},
        {"threads", "N", "share the players among so many (1)", .number = &given->threads, 1,
         CREW_MOST_THREADS},
        {"world", "NAME", "the world to join (the server's first); may be repeated",
         .list = &given->worlds},
        {"spread", NULL, "deal them evenly over every copy of those worlds, or of all",
         .flag = &plan->spread},
        {"behaviour", "NAME", "walk, hunt, hide, mixed, or weights: walk=70,hunt=30 (walk)",
         .text = &plan->behaviour},
        {"seed", "N", "for the bots' choices (1)", .number = &plan->swarm.seed, 0, INT64_MAX},
        {"prefix", "TEXT", "name them TEXT-1, TEXT-2... (bot, or guest)",
         .text = &plan->swarm.prefix},
        {"guests", NULL, "join as guests, whose characters are not kept", .flag = &given->guests},
        {"guest-percent", "PERCENT", "only so many of them do (0)", .number = &given->guest_percent,
         0, 100, &given->has_guest_percent},
        {"stay", "S", "churn: each leaves after so long on average, and comes back",
         .number = &given->stay, 1, DAY_SECONDS},
        {"away", "S", "how long each then stays away, on average (5)", .number = &given->away, 0,
         DAY_SECONDS, &given->needs_stay},
        {"vanish", "PERCENT", "so many leave without a word, as in a crash (0)",
         .number = &given->vanish, 0, 100, &given->needs_stay},
        {"joins-per-second", "N", "how fast clients are started, at most (500)",
         .number = &given->joins_per_second, 1, 100000},
        {"loss", "PERCENT", "lose so many datagrams each way; some more come twice or late (0)",
         .number = &given->loss, 0, 100},
        {"latency", "MS", "add this to the round trip (0)", .number = &given->latency, 0, 10000},
        {"jitter", "MS", "vary each datagram's delay by up to this (0)", .number = &given->jitter,
         0, 10000},
    };
    const Usage usage = {
        .program = "gloam-sim",
        .about = "Plays a Gloam server with simulated players, and reports what they measured.\n"
                 "For a server that asks, set GLOAM_ENTRY_PASSWORD, or GLOAM_ENTRY_KEY for the\n"
                 "bots to mint tokens with, and GLOAM_ADMIN_TOKEN for --admin. With _FILE after\n"
                 "it, each names a file.\n"
                 "The exit status is 1 if a threshold fails, or any could not connect or was "
                 "dropped.",
        .examples =
            "  gloam-sim --clients 200 --seconds 30 --behaviour hunt\n"
            "  gloam-sim --admin 127.0.0.1:7778 --search --report capacity.html\n"
            "  gloam-sim --stage 30s:500 --stage 2m:500 --stage 30s:0 --report run.json \\\n"
            "            --behaviour walk=70,hunt=20,hide=10 --require 'input_latency_ms.p99<120'\n"
            "  gloam-sim --clients 500 --seconds 600 --stay 60 --away 10 --vanish 25\n"
            "  gloam-sim --server 10.0.0.1 --server 10.0.0.2 --world wilds --spread --threads 4\n",
        .options = options,
        .option_count = COUNT_OF(options)};
    return options_read(&usage, argc, argv, NULL, status);
}

static bool check_text(const char *option, const char *text, size_t most_bytes, Text *error)
{
    size_t size = strlen(text);
    if (size > 0 && size <= most_bytes && text_is_printable(text, size))
        return true;
    text_add(error, "--%s takes 1 to %zu bytes of printable UTF-8", option, most_bytes);
    return false;
}

static bool join_with_commas(const char *option, const TextList *given, Text *joined, Text *error)
{
    for (uint32_t i = 0; i < given->count; i++) {
        const char *text = given->items[i];
        if (!check_text(option, text, LIST_MOST_BYTES, error))
            return false;
        if (text[0] == ',' || text[strlen(text) - 1] == ',' || strstr(text, ",,")) {
            text_add(error, "--%s has a comma with nothing beside it", option);
            return false;
        }
        text_add(joined, "%s%s", i ? "," : "", text);
    }
    return true;
}

static const char *find_clash(const Arguments *arguments, const Given *given)
{
    const Stages *stages = &arguments->plan.stages;
    if (given->guests && given->has_guest_percent)
        return "give --guests or --guest-percent, not both";
    if (given->needs_stay && !given->stay)
        return "--away and --vanish need --stay";
    if (!stages->count)
        return NULL;
    if (given->has_clients || given->has_seconds || arguments->search)
        return "--stage says how many clients for how long, so it does not go with --clients, "
               "--seconds or --search";
    if (stages_most_clients(stages) == 0)
        return "no --stage has any clients";
    if (stages_ms(stages) == 0)
        return "the stages take no time; after a jump, add one that holds, as in --stage 30s:500";
    if (stages_ms(stages) <= arguments->plan.warm_up_seconds * 1000)
        return "--warm-up is counted within the stages, and would leave nothing to measure";
    return NULL;
}

static bool read_lists(Arguments *arguments, const Given *given, Text *error)
{
    bool fine = join_with_commas("server", &given->servers, &arguments->servers, error) &&
                join_with_commas("world", &given->worlds, &arguments->worlds, error) &&
                join_with_commas("admin", &given->admins, &arguments->admins, error) &&
                mix_parse(arguments->plan.behaviour, &arguments->plan.swarm.mix, error);
    for (uint32_t i = 0; fine && i < given->stages.count; i++)
        fine = stages_add(&arguments->plan.stages, given->stages.items[i], error);
    for (uint32_t i = 0; fine && i < given->thresholds.count; i++)
        fine = thresholds_add(&arguments->thresholds, given->thresholds.items[i], error);
    for (uint32_t i = 0; fine && i < arguments->reports.count; i++)
        fine = form_check_path(arguments->reports.items[i], error);
    const char *clash = fine ? find_clash(arguments, given) : NULL;
    if (clash)
        text_add(error, "%s", clash);
    return fine && !clash;
}

static bool read_secrets(Arguments *arguments, Text *error)
{
    return secret_from_environment("GLOAM_ENTRY_PASSWORD", &arguments->password, error) &&
           secret_from_environment("GLOAM_ENTRY_KEY", &arguments->key, error) &&
           (!arguments->admins.length ||
            secret_from_environment("GLOAM_ADMIN_TOKEN", &arguments->admin_token, error));
}

static const char *text_or(const Text *text, const char *otherwise)
{
    return text->length ? text_get(text) : otherwise;
}

static void fill_plan(Arguments *arguments, const Given *given)
{
    RunPlan *plan = &arguments->plan;
    SwarmPlan *swarm = &plan->swarm;
    swarm->server = text_or(&arguments->servers, "127.0.0.1:7777");
    swarm->world = plan->worlds = text_or(&arguments->worlds, NULL);
    plan->admins = text_or(&arguments->admins, NULL);
    swarm->password = text_get(&arguments->password);
    swarm->token_key = text_get(&arguments->key);
    swarm->clients = (uint32_t)given->clients;
    if (plan->stages.count)
        swarm->clients = stages_most_clients(&plan->stages);
    if (arguments->search && !given->has_clients)
        swarm->clients = SEARCH_CLIENTS;
    if (arguments->search && !given->has_warm_up)
        plan->warm_up_seconds = SEARCH_WARM_UP_SECONDS;
    plan->threads = (uint32_t)given->threads;
    swarm->joins_per_second = (uint32_t)given->joins_per_second;
    swarm->loss_percent = (uint32_t)given->loss;
    swarm->latency_ms = (uint32_t)given->latency;
    swarm->jitter_ms = (uint32_t)given->jitter;
    swarm->guest_percent = given->guests ? 100 : (uint32_t)given->guest_percent;
    swarm->churn = (Churn){(uint32_t)given->stay * 1000, (uint32_t)given->away * 1000,
                           (uint32_t)given->vanish};
    if (!swarm->prefix)
        swarm->prefix = swarm->guest_percent == 100 ? "guest" : "bot";
}

bool arguments_read(Arguments *arguments, int argc, char **argv, int *status, Text *error)
{
    arguments->plan =
        (RunPlan){.swarm = {.give_up_ms = GIVE_UP_MS, .seed = 1, .first_fetches_map = true},
                  .seconds = 10,
                  .behaviour = "walk"};
    Given given = {.clients = 10, .threads = 1, .joins_per_second = 500, .away = 5};
    if (!read_options(arguments, &given, argc, argv, status))
        return false;
    *status = EXIT_BAD_INPUT;
    bool fine = read_lists(arguments, &given, error) && read_secrets(arguments, error);
    fill_plan(arguments, &given);
    free(given.servers.items);
    free(given.worlds.items);
    free(given.admins.items);
    free(given.stages.items);
    free(given.thresholds.items);
    return fine &&
           check_text("prefix", arguments->plan.swarm.prefix, SWARM_PREFIX_MOST_BYTES, error);
}

void arguments_free(Arguments *arguments)
{
    free(arguments->plan.stages.items);
    free(arguments->thresholds.items);
    free(arguments->reports.items);
    Text *texts[] = {&arguments->servers,  &arguments->worlds, &arguments->admins,
                     &arguments->password, &arguments->key,    &arguments->admin_token};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        text_free(texts[i]);
}
