#include "fuzz/support/messages.h"

#include <stdlib.h>

#include "protocol/living.h"
#include "protocol/snapshot.h"
#include "protocol/to_client.h"
#include "protocol/to_server.h"
#include "support/wire.h"

/* A decoder gives values within their limits even when it fails, so each is encoded either way. */
static void rewrite(Reader *reader, Text *out)
{
    switch (reader->type) {
    case MESSAGE_HELLO:
        hello_encode(out, (Hello[]){hello_decode(reader)});
        break;
    case MESSAGE_INPUT: {
        Input input;
        input_decode(reader, &input);
        input_encode(out, &input);
        break;
    }
    case MESSAGE_SAY:
        say_encode(out, say_decode(reader));
        break;
    case MESSAGE_CLOSED:
        closed_encode(out, (Closed[]){closed_decode(reader)});
        break;
    case MESSAGE_WORLDS: {
        Listings worlds = {0};
        worlds_decode(reader, &worlds);
        worlds_encode(out, &worlds);
        free(worlds.items);
        break;
    }
    case MESSAGE_WELCOME:
        welcome_encode(out, (Welcome[]){welcome_decode(reader)});
        break;
    case MESSAGE_SNAPSHOT: {
        Snapshot snapshot = {0};
        snapshot_decode(reader, &snapshot);
        wire_encode_snapshot(out, &snapshot);
        snapshot_free(&snapshot);
        break;
    }
    case MESSAGE_INVENTORY: {
        WireStacks stacks = {0};
        inventory_encode(out, inventory_decode(reader, &stacks), &stacks);
        free(stacks.items);
        break;
    }
    case MESSAGE_OUTCOME:
        outcome_encode(out, (WireOutcome[]){outcome_decode(reader)});
        break;
    case MESSAGE_SAVED:
        saved_encode(out, saved_decode(reader));
        break;
    case MESSAGE_SAVING:
        saving_encode(out, saving_decode(reader));
        break;
    case MESSAGE_DIED:
        died_encode(out, died_decode(reader));
        break;
    case MESSAGE_CONDITION:
        condition_encode(out, (WireCondition[]){condition_decode(reader)});
        break;
    case MESSAGE_SKY:
        sky_encode(out, (WireSky[]){sky_decode(reader)});
        break;
    case MESSAGE_CHAT:
        chat_encode(out, (WireChat[]){chat_decode(reader)});
        break;
    case MESSAGE_EARLY:
        early_encode(out, early_decode(reader));
        break;
    case MESSAGE_PAUSED:
        paused_encode(out, paused_decode(reader));
        break;
    case MESSAGE_FALLBACKS: {
        Span addresses[WELCOME_MAX_FALLBACKS];
        fallbacks_encode(out, addresses, fallbacks_decode(reader, addresses));
        break;
    }
    default:
        pack_list(out, 1);
        pack_int(out, reader->type);
    }
}

static Reader pass_through(const void *bytes, size_t size, Text *out)
{
    void *copy = fuzz_copy(bytes, size);
    Reader reader;
    if (reader_open(&reader, copy, size))
        rewrite(&reader, out);
    reader_close(&reader);
    free(copy);
    return reader;
}

int64_t message_check(FuzzBytes message)
{
    Text once = {0}, twice = {0};
    Reader first = pass_through(message.bytes, message.size, &once);
    if (reader_ok(&first)) {
        Reader second = pass_through(once.bytes, once.length, &twice);
        if (!reader_ok(&second))
            FUZZ_FAIL("what was encoded is refused: %s", second.problem);
        FUZZ_CHECK(span_equal((Span){once.bytes, once.length}, (Span){twice.bytes, twice.length}));
    }
    FUZZ_CHECK(text_is_printable(first.problem, strlen(first.problem)));
    text_free(&once);
    text_free(&twice);
    return reader_ok(&first) ? first.type : -1;
}

void message_add_part(Text *input, uint8_t first, Text message)
{
    text_add_bytes(input, &first, 1);
    text_add_bytes(input, text_get(&message), message.length);
    text_add(input, FUZZ_BREAK);
    text_free(&message);
}

void message_seed(const FuzzSeeds *seeds, const char *name, Text *input)
{
    fuzz_seed(seeds, name, input->bytes, input->length);
    text_free(input);
}
