/* Passwords, tokens, and the passes that let a player rejoin without them.
 *
 * A pass is a line of the world's ledger: for a name, a digest of its session's resume secret. The
 * digest is keyed by the password or the token key, so replacing that ends every pass. Its last
 * bytes are not keyed, and tell only whose session it was. */
#include <sodium.h>

#include "base/clock.h"
#include "net/internal.h"
#include "token/token.h"

enum {
    KEYED_BYTES = 12,
    RENEW_AT_LEAST_EVERY_SECONDS = 60,
    REFERRAL_DIGITS = 2 * LEDGER_DIGEST_BYTES
};

static uint64_t unix_now(void)
{
    return clock_unix_ms() / 1000;
}

/* These digests are stored, so this must never change. */
static LedgerDigest digest_of(const char *purpose, const char *text, const void *bytes, size_t size)
{
    LedgerDigest digest;
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof digest.bytes);
    crypto_generichash_update(&state, (const uint8_t *)purpose, strlen(purpose) + 1);
    crypto_generichash_update(&state, (const uint8_t *)text, strlen(text) + 1);
    crypto_generichash_update(&state, bytes, size);
    crypto_generichash_final(&state, digest.bytes, sizeof digest.bytes);
    return digest;
}

static bool same_digest(LedgerDigest a, LedgerDigest b)
{
    return sodium_memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

static LedgerDigest name_key(const char *purpose, const char *name)
{
    char folded[NAME_MAX_BYTES + 1];
    text_fold(folded, sizeof folded, name);
    return digest_of(purpose, folded, "", 0);
}

static LedgerDigest pass_key(const char *name)
{
    return name_key("pass", name);
}

LedgerDigest credentials_home_key(const char *name)
{
    return name_key("home", name);
}

static LedgerDigest pass_value(const Policy *policy, const Text *secret, Span resume)
{
    LedgerDigest value = digest_of("session", "", resume.bytes, resume.size);
    LedgerDigest keyed = digest_of(policy->mode == ENTRY_TOKEN ? "by token" : "by password",
                                   text_get(secret), resume.bytes, resume.size);
    memcpy(value.bytes, keyed.bytes, KEYED_BYTES);
    return value;
}

void net_set_policy(Net *net, const Policy *policy)
{
    net->policy = policy;
    randombytes_buf(&net->guesses.salt, sizeof net->guesses.salt);
}

void net_world_set_ledger(NetWorld *world, Ledger *ledger)
{
    world->ledger = ledger;
    world->net->bans_version = 0; /* Some may have come while no server had the world. */
}

static bool same_keyed_part(LedgerDigest a, LedgerDigest b)
{
    return sodium_memcmp(a.bytes, b.bytes, KEYED_BYTES) == 0;
}

static bool holds_pass(const NetWorld *world, const Ticket *ticket, Span resume)
{
    const Policy *policy = world->net->policy;
    const LedgerLine *pass = ledger_find(world->ledger, ticket->pass.key, unix_now());
    return pass && ticket->resumes &&
           (same_keyed_part(pass->value, ticket->pass.value) ||
            (policy->previous_key.length &&
             same_keyed_part(pass->value, pass_value(policy, &policy->previous_key, resume))));
}

/* For one who does not hold the pass: whether they did, before the password or the key changed. */
static bool held_pass(const NetWorld *world, const Ticket *ticket)
{
    const LedgerLine *pass = ledger_find(world->ledger, ticket->pass.key, unix_now());
    return pass &&
           sodium_memcmp(pass->value.bytes + KEYED_BYTES, ticket->pass.value.bytes + KEYED_BYTES,
                         LEDGER_DIGEST_BYTES - KEYED_BYTES) == 0;
}

static bool refuse(Session *session, CloseReason reason, const char *text)
{
    session_close(session, reason, text, NULL);
    return false;
}

static bool deny(Session *session, DenialReason reason, const char *text)
{
    session->net->stats.denied[reason]++;
    return refuse(session, CLOSE_DENIED, text);
}

static bool refuse_guess(Session *session, DenialReason reason, const char *text)
{
    Net *net = session->net;
    guesses_note_wrong(&net->guesses, session->peer->address.host, net->gate.now_ms);
    return deny(session, reason, text);
}

static bool may_guess(Session *session)
{
    const Net *net = session->net;
    uint32_t wait_ms =
        guesses_wait_ms(&net->guesses, session->peer->address.host, net->gate.now_ms);
    if (wait_ms == 0)
        return true;
    char text[96];
    snprintf(text, sizeof text, "Too many wrong tries came from your address. Wait %u s.",
             (wait_ms + 999) / 1000);
    return refuse(session, CLOSE_THROTTLED, text);
}

/* Digests are compared, so that the time taken does not even tell the password's length. */
static bool check_password(Session *session, Span given)
{
    const char *password = text_get(&session->net->policy->secret);
    return same_digest(digest_of("password", "", given.bytes, given.size),
                       digest_of("password", "", password, strlen(password))) ||
           refuse_guess(session, DENIAL_WRONG_PASSWORD, "The password is wrong.");
}

static bool is_being_spent(const NetWorld *world, LedgerDigest id)
{
    for (uint32_t i = 0; i < world->tickets.count; i++)
        if (world->tickets.items[i].spends.until &&
            same_digest(world->tickets.items[i].spends.key, id))
            return true;
    return false;
}

/* Nobody sent the old token on purpose in a rejoin: what failed there is the pass. */
static bool refuse_stale(Session *session, const NetWorld *world, bool rejoin, DenialReason reason,
                         const char *text)
{
    if (rejoin && ledger_find(world->ledger, pass_key(session->name), unix_now()))
        return refuse(session, CLOSE_TAKEN_OVER, NULL);
    return deny(session, rejoin ? DENIAL_OLD_SESSION : reason,
                rejoin ? "This session has ended. Join again with a fresh token." : text);
}

/* It has a part for each key, so that servers agree while a change of key rolls through them.
 * It is for one name, since a pass earns one for whatever token came with it. */
void credentials_refer(const NetWorld *copy, const char *name, Span token,
                       char referral[WIRE_REFERRAL_MAX_BYTES + 1])
{
    const Policy *policy = copy->net->policy;
    const Text *keys[] = {&policy->secret, &policy->previous_key};
    LedgerDigest subject[] = {digest_of("copy", copy->name, token.bytes, token.size),
                              name_key("referred", name)};
    *referral = '\0';
    for (size_t i = 0; policy->mode == ENTRY_TOKEN && i < COUNT_OF(keys) && keys[i]->length; i++) {
        LedgerDigest part = digest_of("referral", text_get(keys[i]), subject, sizeof subject);
        sodium_bin2hex(referral + i * REFERRAL_DIGITS, REFERRAL_DIGITS + 1, part.bytes,
                       sizeof part.bytes);
    }
}

static bool is_referred(const NetWorld *copy, const char *name, const Hello *hello)
{
    char own[WIRE_REFERRAL_MAX_BYTES + 1];
    credentials_refer(copy, name, hello->token, own);
    size_t given = MIN(hello->referral.size, WIRE_REFERRAL_MAX_BYTES);
    for (size_t at = 0; at + REFERRAL_DIGITS <= given; at += REFERRAL_DIGITS)
        for (const char *part = own; *part; part += REFERRAL_DIGITS)
            if (sodium_memcmp(hello->referral.bytes + at, part, REFERRAL_DIGITS) == 0)
                return true;
    return false;
}

/* Each copy knows only the tokens that were spent in it. So one for a world with copies is good
 * only in the name's home, for which the first copy vouches. */
static bool check_claim(Session *session, const NetWorld *world, const Hello *hello, Span claim,
                        bool at_home)
{
    const NetWorld *first = directory_find_copies(session->net, claim);
    if (first ? !span_equal(span_of(first->copy_of), span_of(world->copy_of))
              : directory_find(session->net, claim) != world)
        return deny(session, DENIAL_CLAIMS, "The token is for another world.");
    if (!first || at_home || is_referred(world, session->name, hello))
        return true;
    session_close_with(session,
                       (Closed){.reason = CLOSE_MOVED,
                                .text = span_of("The token leaves the copy to the server."),
                                .redirect = span_of(first->state ? NULL : first->redirect),
                                .world = span_of(first->copy_of)});
    return false;
}

static bool check_token(Session *session, const NetWorld *world, const Hello *hello, bool at_home,
                        Ticket *ticket)
{
    const Net *net = session->net;
    const TokenRules rules = {text_get(&net->policy->secret), text_get(&net->policy->previous_key),
                              net->policy->token_seconds, net->policy->leeway_seconds};
    Token token;
    TokenVerdict verdict =
        token_check(hello->token.bytes, hello->token.size, &rules, unix_now(), &token);
    if (verdict != TOKEN_FINE && verdict <= TOKEN_FORGED)
        return refuse_guess(session, DENIAL_FORGED, token_verdict_text(verdict));
    if (verdict == TOKEN_EXPIRED)
        return refuse_stale(session, world, hello->rejoin, DENIAL_EXPIRED,
                            token_verdict_text(verdict));
    if (verdict != TOKEN_FINE)
        return deny(session, DENIAL_CLAIMS, token_verdict_text(verdict));
    if (!same_digest(pass_key(token.name), ticket->pass.key))
        return deny(session, DENIAL_CLAIMS, "The token is for another name.");

    /* It stays spent for as long as a server with any leeway could take it. */
    ticket->spends = (LedgerLine){.key = digest_of("token", "", token.id, sizeof token.id),
                                  .until = token.expires_at + ENTRY_MOST_LEEWAY_SECONDS};
    if (ledger_find(world->ledger, ticket->spends.key, unix_now()))
        return refuse_stale(session, world, hello->rejoin, DENIAL_REUSED,
                            "The token has already been used.");
    if (!check_claim(session, world, hello, span_of(token.world), at_home))
        return false;
    /* The world's last holder may have taken it, and not lived to save that. */
    if (net->policy->strict_tokens && token.issued_at <= world->opened_at)
        return refuse_stale(
            session, world, hello->rejoin, DENIAL_PREDATES,
            token.issued_at
                ? "The token is from before the world was opened here. Join with a fresh one."
                : "This server needs a time in the token's `iat`.");
    /* The step may yet turn the other hello away. */
    return !is_being_spent(world, ticket->spends.key) || refuse(session, CLOSE_NOT_READY, NULL);
}

bool credentials_check(Session *session, const NetWorld *world, const Hello *hello, bool at_home,
                       Ticket *ticket)
{
    const Policy *policy = session->net->policy;
    *ticket = (Ticket){.tag = session->tag};
    if (policy->mode == ENTRY_OPEN)
        return true;
    ticket->resumes = hello->resume.size > 0;
    ticket->pass = (LedgerLine){.key = pass_key(session->name),
                                .value = pass_value(policy, &policy->secret, hello->resume)};
    if (holds_pass(world, ticket, hello->resume))
        return true;
    /* What it carries is not read, so this answers no guess and need not count as one. */
    if (hello->rejoin && ticket->resumes && held_pass(world, ticket))
        return deny(session, DENIAL_OLD_SESSION,
                    "This session has ended, since the server's password or key has changed.");
    if (policy->mode == ENTRY_PASSWORD)
        return hello->password.size ? may_guess(session) && check_password(session, hello->password)
                                    : refuse(session, CLOSE_NEEDS_PASSWORD, NULL);
    return hello->token.size
               ? may_guess(session) && check_token(session, world, hello, at_home, ticket)
               : refuse(session, CLOSE_NEEDS_TOKEN, NULL);
}

static uint32_t renew_every(const Policy *policy)
{
    return CLAMP(policy->rejoin_seconds / 4, 1, RENEW_AT_LEAST_EVERY_SECONDS);
}

/* A crash may come just before the next renewal, and must still leave the whole time. */
static uint64_t connected_until(const Policy *policy)
{
    return unix_now() + policy->rejoin_seconds + renew_every(policy) + 1;
}

void credentials_spend(NetWorld *world, const Ticket *ticket)
{
    const Policy *policy = world->net->policy;
    if (policy->mode == ENTRY_OPEN)
        return;
    if (ticket->spends.until)
        ledger_put(world->ledger, ticket->spends);
    if (ticket->resumes)
        ledger_put(world->ledger,
                   (LedgerLine){ticket->pass.key, ticket->pass.value, connected_until(policy)});
    else
        ledger_remove(world->ledger, ticket->pass.key);
}

/* Unless the pass has been ended, or is now another session's. */
static void extend_pass(const Session *session, uint64_t until)
{
    Ledger *ledger = session->world->ledger;
    const LedgerLine *pass = ledger ? ledger_find(ledger, session->pass.key, 0) : NULL;
    if (pass && same_digest(pass->value, session->pass.value))
        ledger_put(ledger, (LedgerLine){pass->key, pass->value, until});
}

void credentials_note_leaving(const Session *session)
{
    extend_pass(session, unix_now() + session->net->policy->rejoin_seconds + 1);
}

void credentials_end_pass(NetWorld *world, const char *name)
{
    LedgerDigest key = pass_key(name);
    if (world->ledger)
        ledger_remove(world->ledger, key);
    for (uint32_t i = 0; i < world->tickets.count; i++)
        world->tickets.items[i].resumes &= !same_digest(world->tickets.items[i].pass.key, key);
}

void credentials_tend(NetWorld *world)
{
    const Policy *policy = world->net->policy;
    uint64_t now_ms = world->net->gate.now_ms;
    if (world->ledger && now_ms >= world->renew_at_ms) {
        world->renew_at_ms = now_ms + (uint64_t)renew_every(policy) * 1000;
        for (uint32_t i = 0; i < world->members.count; i++)
            extend_pass(world->members.items[i], connected_until(policy));
        ledger_sweep(world->ledger, unix_now());
    }
}
