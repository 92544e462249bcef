#include "support/tape.h"

#include <stdlib.h>
#include <string.h>

#include "support/test.h"

static void take_snapshot(Tape *tape, const uint8_t *bytes, size_t size)
{
    Reader reader;
    Snapshot snapshot = {0};
    assert_true(reader_open(&reader, bytes, size));
    assert_int_equal(reader.type, MESSAGE_SNAPSHOT);
    snapshot_decode(&reader, &snapshot);
    assert_string_equal(reader.problem, "");
    for (uint32_t i = 0; i < snapshot.entities.count; i++) {
        WireEntity record = snapshot.entities.items[i];
        record.extras.name.bytes = NULL;
        ARRAY_PUSH(tape->records, record);
        ARRAY_PUSH(tape->motions, record.motion);
    }
    for (uint32_t i = 0; i < snapshot.moves.count; i++)
        ARRAY_PUSH(tape->motions, snapshot.moves.items[i]);
    for (uint32_t i = 0; i < snapshot.events.count; i++)
        ARRAY_PUSH(tape->events, snapshot.events.items[i]);
    snapshot_free(&snapshot);
    reader_close(&reader);
}

static size_t payload_size(const ENetProtocol *command)
{
    switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return ENET_NET_TO_HOST_16(command->sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        return ENET_NET_TO_HOST_16(command->sendUnreliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
        return ENET_NET_TO_HOST_16(command->sendFragment.dataLength);
    default:
        return 0;
    }
}

static void take_datagram(void *context, const uint8_t *bytes, size_t size)
{
    Tape *tape = context;
    text_add_bytes(&tape->bytes, bytes, size);
    size_t at = (bytes[0] << 8) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? 4 : 2;
    while (at < size) {
        ENetProtocol command = {0};
        uint8_t sort = bytes[at] & ENET_PROTOCOL_COMMAND_MASK;
        assert_in_range(sort, 1, ENET_PROTOCOL_COMMAND_COUNT - 1);
        size_t head = enet_protocol_command_size(sort);
        assert_true(at + head <= size);
        memcpy(&command, bytes + at, head);
        if (sort == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE)
            take_snapshot(tape, bytes + at + head, payload_size(&command));
        at += head + payload_size(&command);
    }
    assert_int_equal(at, size);
}

void tape_start(Tape *tape, Relay *relay)
{
    relay->tap = take_datagram;
    relay->context = tape;
}

void tape_free(Tape *tape)
{
    text_free(&tape->bytes);
    free(tape->records.items);
    free(tape->motions.items);
    free(tape->events.items);
    *tape = (Tape){0};
}

bool tape_holds_text(const Tape *tape, const char *text)
{
    return tape->bytes.length && memmem(tape->bytes.bytes, tape->bytes.length, text, strlen(text));
}

uint32_t tape_count_records(const Tape *tape, int32_t kind)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < tape->records.count; i++)
        count += tape->records.items[i].details.kind == kind;
    return count;
}
