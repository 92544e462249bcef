#include "serve/identity.h"

#include <string.h>
#include <unistd.h>

#include "base/text.h"

static const char *choose_name(const Settings *settings, const char *id, Arena *arena)
{
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    const char *name = *settings->fleet_name ? settings->fleet_name : host;
    return *name && text_is_printable(name, strlen(name)) ? arena_copy_text(arena, name) : id;
}

/* A port that is open on every interface is taken to be on the game's host. */
static const char *find_admin(const char *game, const char *bound, Arena *arena)
{
    if (strncmp(bound, "0.0.0.0:", 8) != 0 && strncmp(bound, "[::]:", 5) != 0)
        return bound;
    const char *colon = strrchr(game, ':');
    return colon ? arena_format(arena, "%.*s%s", (int)(colon - game), game, strrchr(bound, ':'))
                 : "";
}

Member identity_make(const Settings *settings, const char *id, const char *game_address,
                     const char *admin_address, Arena *arena)
{
    const char *address = member_can_be_reached_at(game_address) ? game_address : "";
    const char *given = settings->fleet_admin_address;
    return (Member){.id = arena_copy_text(arena, id),
                    .name = choose_name(settings, id, arena),
                    .address = address,
                    .admin_address = *given && text_is_printable(given, strlen(given))
                                         ? given
                                         : find_admin(address, admin_address, arena),
                    .version = GLOAM_VERSION,
                    .max_worlds = settings->max_worlds,
                    .proven = true};
}
