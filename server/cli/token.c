/* token.c: `gloam token`. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "access/policy.h"
#include "base/clock.h"
#include "cli/commands.h"
#include "content/content.h"
#include "token/token.h"

typedef struct {
    const char *config, *name, *world;
    uint64_t seconds;
} Arguments;

static bool is_text_within(const char *text, size_t most_bytes)
{
    return text && *text && strlen(text) <= most_bytes && text_is_printable(text, strlen(text));
}

static bool mint(const Arguments *given, Settings settings, Text *token, Text *error)
{
    Policy policy = {0};
    settings.entry_mode = ENTRY_TOKEN;
    if (!is_text_within(given->name, TOKEN_NAME_MAX_BYTES))
        text_add(error, "--name is needed, and takes 1 to %d bytes of printable UTF-8",
                 TOKEN_NAME_MAX_BYTES);
    else if (given->world && !is_text_within(given->world, TOKEN_WORLD_MAX_BYTES))
        text_add(error, "--world takes 1 to %d bytes of printable UTF-8", TOKEN_WORLD_MAX_BYTES);
    else if (given->seconds > settings.token_seconds)
        text_add(error, "--seconds is more than the %u that `entry.token_seconds` allows",
                 settings.token_seconds);
    else if (policy_read(&policy, &settings, error))
        token_mint(token, text_get(&policy.secret), given->name, given->world,
                   clock_unix_ms() / 1000,
                   given->seconds ? (uint32_t)given->seconds : settings.token_seconds);
    policy_free(&policy);
    return token->length > 0;
}

static int print_token(const Arguments *given)
{
    Problems problems = {0};
    Content *content = content_load(
        &(ContentOptions){.path = given->config, .environment = environ, .skip_worlds = true},
        &problems);
    if (!content)
        problems_print(&problems, stderr);
    Text token = {0}, error = {0};
    bool minted = content && mint(given, content->settings, &token, &error);
    if (minted)
        puts(text_get(&token));
    else if (error.length)
        fprintf(stderr, "gloam token: %s\n", text_get(&error));
    text_free(&token);
    text_free(&error);
    problems_free(&problems);
    content_destroy(content);
    return minted ? EXIT_FINE : EXIT_BAD_INPUT;
}

int command_token(int argc, char **argv)
{
    Arguments given = {0};
    const Option options[] = {
        {"name", "NAME", "the player", .text = &given.name},
        {"world", "NAME", "the world or the copy that it is for (default: the server's first)",
         .text = &given.world},
        {"seconds", "S", "how long it lasts (default: as long as entry.token_seconds allows)",
         .number = &given.seconds, 1, UINT32_MAX},
        {"config", "FILE", "the game's gloam.yaml (default: GLOAM_CONFIG, or the shipped one)",
         .text = &given.config},
    };
    const Usage usage = {
        .program = "gloam token",
        .about = "Prints a token that lets one player join, once. The key is the server's:\n"
                 "GLOAM_ENTRY_KEY, GLOAM_ENTRY_KEY_FILE or the config's entry.key_file.",
        .examples = "  GLOAM_ENTRY_KEY_FILE=entry.key gloam token --name Ada\n"
                    "  gloam token --config my-game/gloam.yaml --name Ada --world manor\n",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    int status;
    return options_read(&usage, argc, argv, NULL, &status) ? print_token(&given) : status;
}
