#include "protocol/closing.h"

static const struct {
    const char *name, *text;
    bool passes;
} reasons[CLOSE_REASON_COUNT] = {
    [CLOSE_NONE] = {"none", "The server closed the connection.", true},
    [CLOSE_VERSION] = {"version", "The server speaks another version of the protocol.", false},
    [CLOSE_MALFORMED] = {"malformed", "The server could not read a message.", false},
    [CLOSE_BAD_NAME] = {"bad_name",
                        "A name must be 1 to 32 bytes of printable UTF-8, with no invisible or "
                        "private-use character, and not blank, . or ..",
                        false},
    [CLOSE_BAD_SECRET] = {"bad_secret", "A secret must be 16 to 64 bytes long.", false},
    [CLOSE_NAME_TAKEN] = {"name_taken", "That name was claimed with another secret.", false},
    [CLOSE_NO_SUCH_WORLD] = {"no_such_world", "The server has no world of that name.", false},
    [CLOSE_NOT_READY] = {"not_ready", "The world is not ready yet. Try again shortly.", true},
    [CLOSE_FULL] = {"full", "There is no room for another player.", false},
    [CLOSE_NO_GUESTS] = {"no_guests", "The server does not let guests in.", false},
    [CLOSE_DENIED] = {"denied", "The password or token was not accepted.", false},
    [CLOSE_TAKEN_OVER] = {"taken_over", "This character joined from somewhere else.", false},
    [CLOSE_SHUTDOWN] = {"shutdown", "The server is shutting down.", true},
    [CLOSE_MOVED] = {"moved", "The world is on another server.", true},
    [CLOSE_TIMEOUT] = {"timeout", "The server heard nothing for too long.", true},
    [CLOSE_TOO_SLOW] = {"too_slow", "The client fell too far behind.", true},
    [CLOSE_FLOOD] = {"flood", "The client sent too many messages.", false},
    [CLOSE_KICKED] = {"kicked", "You were removed from the game.", false},
    [CLOSE_BANNED] = {"banned", "You are banned from this server.", false},
    [CLOSE_NEEDS_PASSWORD] = {"needs_password", "The server asks for a password.", false},
    [CLOSE_NEEDS_TOKEN] = {"needs_token", "The server asks for a token.", false},
    [CLOSE_THROTTLED] = {"throttled", "Too many wrong tries came from your address.", true},
};

const char *close_reason_name(uint32_t reason)
{
    return reason < CLOSE_REASON_COUNT ? reasons[reason].name : "unknown";
}

const char *close_reason_text(uint32_t reason)
{
    return reasons[reason < CLOSE_REASON_COUNT ? reason : CLOSE_NONE].text;
}

bool close_reason_passes(uint32_t reason)
{
    return reason < CLOSE_REASON_COUNT && reasons[reason].passes;
}
