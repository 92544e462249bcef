/* What the decoders forgive, what they refuse, and that nothing makes them misbehave. */
#include <stdlib.h>

#include "client/internal.h"
#include "support/test.h"
#include "support/wire.h"

/* Takes the packet. The problem is "" when there is none. */
static Input decode_input(Text packet, char problem[128])
{
    Input input = {0};
    Reader reader;
    if (reader_open(&reader, packet.bytes, packet.length))
        input_decode(&reader, &input);
    memcpy(problem, reader.problem, sizeof reader.problem);
    reader_close(&reader);
    text_free(&packet);
    return input;
}

static void assert_refused(Text packet, const char *why)
{
    char problem[128];
    decode_input(packet, problem);
    assert_contains(problem, why);
}

static void sizes_that_a_packet_does_not_hold_are_refused(void **state)
{
    (void)state;
    assert_refused(wire_from_hex(""), "declares more values");
    assert_refused(wire_from_hex("dd ff ff ff ff"), "declares more values");
    assert_refused(wire_from_hex("92 03 df 7f ff ff ff"), "declares more values");
    assert_refused(wire_from_hex("de ff ff de ff ff de ff ff"), "declares more values");
    assert_refused(wire_from_hex("92 03 db ff ff ff ff"), "ends in the middle");
    assert_refused(wire_from_hex("92 03 cd 01"), "ends in the middle");
    assert_refused(wire_from_hex("92 03 dc 00"), "ends in the middle");
    assert_refused(wire_from_hex("93 03 00 00 00"), "bytes follow");
    assert_refused(wire_from_hex("92 03 c1"), "not MessagePack");
    assert_refused(wire_from_hex("03"), "not a list");
    assert_refused(wire_from_hex("90"), "`type` is missing");
}

static void nesting_stops_at_sixteen(void **state)
{
    (void)state;
    char problem[128];
    decode_input(wire_from_json("[3, 0, 0, 0, [], [], [[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]"), problem);
    assert_string_equal(problem, "");
    assert_refused(wire_from_json("[3, 0, 0, 0, [], [], [[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]"),
                   "nested too deeply");
}

static void numbers_that_are_not_whole_or_in_range_are_refused_by_name(void **state)
{
    (void)state;
    const char *const bad_aims[] = {"cb 7f f8 00 00 00 00 00 00",
                                    "ca 7f c0 00 00",
                                    "ca 7f 80 00 00",
                                    "cb 43 e0 00 00 00 00 00 00",
                                    "cf 80 00 00 00 00 00 00 00",
                                    "cf ff ff ff ff ff ff ff ff",
                                    "ca 3f c0 00 00",
                                    "ce 00 01 00 00",
                                    "ff",
                                    "a1 31"};
    for (size_t i = 0; i < COUNT_OF(bad_aims); i++) {
        Text hex = {0};
        text_add(&hex, "96 03 00 00 00 90 91 93 01 00 %s", bad_aims[i]);
        assert_refused(wire_from_hex(text_get(&hex)),
                       "`aim` must be a whole number from 0 to 65535");
        text_free(&hex);
    }
    assert_refused(wire_from_json("[3, 0, 0, 1, [[0, 3, 0]]]"), "`gait`");
    assert_refused(wire_from_json("[3, 0, 0, 0, [[0, 1, 0]]]"), "`first_move`");
    assert_refused(wire_from_json("[3, 0, 0, 4294967295, [[0, 1, 0]]]"), "`first_move`");
    assert_refused(wire_from_json("[3, 0, 0, 1, \"fast\"]"), "`moves` must be a list");
}

static void the_forms_that_script_encoders_choose_are_taken(void **state)
{
    (void)state;
    char problem[128];
    Input input = decode_input(
        wire_from_json(
            "[3.0, 7.0, 4294967295.0, null, {}, [[4294967296.0, 1, null, 9, -1.0, 0, 5]],"
            " \"later\"]"),
        problem);
    assert_string_equal(problem, "");
    assert_true(input.ack_tick == 7 && input.ack_bits == UINT32_MAX && input.move_count == 0);
    assert_true(input.actions[0].number == 4294967296 && input.actions[0].target == 9);
    /* A float32, and an ext value in a field that is not read. */
    input = decode_input(wire_from_hex("97 03 ca 47 00 00 00 00 00 90 90 d4 00 00"), problem);
    assert_string_equal(problem, "");
    assert_int_equal(input.ack_tick, 32768);

    /* Keys and values as bin. */
    Text packet = wire_from_hex("93 01 01 81 c4 04 6e 61 6d 65 c4 01 41");
    Reader reader;
    assert_true(reader_open(&reader, packet.bytes, packet.length));
    assert_true(span_equal(hello_decode(&reader).name, span_of("A")));
    reader_close(&reader);
    text_free(&packet);
}

static void mutated_client_messages_are_refused_or_in_range(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(2), 0);
    Text samples[] = {wire_example("hello"), wire_example("input")};
    uint32_t taken = 0, refused = 0;
    for (uint32_t round = 0; round < 40000; round++) {
        Text packet = wire_mutate(&rng, &samples[round % 2]);
        Input input = {0};
        Reader reader;
        if (reader_open(&reader, packet.bytes, packet.length) && round % 2)
            input_decode(&reader, &input);
        else if (reader_ok(&reader))
            assert_in_range(hello_decode(&reader).name.size, 0, packet.length);
        for (uint32_t i = 0; i < input.move_count; i++)
            assert_in_range(input.moves[i].walk.gait, 0, GAIT_COUNT - 1);
        *(reader_ok(&reader) ? &taken : &refused) += 1;
        reader_close(&reader);
        text_free(&packet);
    }
    assert_true(taken > 1000 && refused > 1000);
    text_free(&samples[0]);
    text_free(&samples[1]);
}

/* It is never updated, so it opens no socket: the test hands it its packets. */
static GloamClient *client_with_no_server(void)
{
    return gloam_client_create(&(GloamOptions){
        .size = sizeof(GloamOptions), .server = "127.0.0.1:1", .name = "Ada", .guest = true});
}

static void feed(GloamClient *client, Text packet)
{
    if (gloam_client_status(client) != GLOAM_STATUS_CLOSED)
        client_receive(client, packet.bytes, packet.length);
    client_settle(client);
    text_free(&packet);
}

static GloamClient *loaded_client(void)
{
    GloamClient *client = client_with_no_server();
    feed(client, wire_example("welcome"));
    feed(client, wire_example("catalogue"));
    feed(client, wire_example("map"));
    return client;
}

#define SELF "[9, 0, 65536, 65536, 0, 0, 65536, 65536, 127]"
#define RECORD "[9, 65536, 65536, 9830, 0, 1, 0, 0, 1, 0, 0, 0, 255, 1, 0, \"Ada\", [[0, 2]]]"

static void a_late_snapshot_or_one_for_another_catalogue_is_not_applied(void **state)
{
    (void)state;
    GloamClient *client = loaded_client();
    feed(client, wire_from_json("[37, 1, 1201, 0, " SELF ", [" RECORD "]]"));
    assert_non_null(gloam_client_entity(client, 9));
    feed(client, wire_from_json("[37, 1, 1204, 0, [], [], [], [9]]"));
    feed(client, wire_from_json("[37, 1, 1203, 0, [], [" RECORD "]]"));
    feed(client, wire_from_json("[37, 2, 1205, 0, [], [" RECORD "]]"));
    assert_int_equal(gloam_client_entity_count(client), 0);
    assert_true(client->intent.ack_tick == 1204 && client->intent.ack_bits == 4);
    gloam_client_destroy(client);
}

static void a_client_passes_over_what_a_later_server_adds(void **state)
{
    (void)state;
    GloamClient *client = loaded_client();
    feed(client, wire_from_json("[99, \"chat\"]"));
    feed(client, wire_from_json("[37, 1, 1201, 0, " SELF ", [[9, 0, 0, 0, 0, 0, 0, 0, 7, 0, 0, 0, "
                                "255, 1024, 0, \"\", false, 1]], [], [], [[17, \"new\"]], 5]"));
    assert_int_equal(gloam_client_status(client), GLOAM_STATUS_PLAYING);
    assert_false(gloam_client_entity(client, 9)->contents_known);
    gloam_client_destroy(client);
}

static void a_client_says_what_a_bad_server_got_wrong(void **state)
{
    (void)state;
    GloamClient *client = loaded_client();
    feed(client, wire_example("snapshot"));
    const GloamEvent *event = gloam_client_next_event(client);
    assert_int_equal(event->reason, GLOAM_REASON_BAD_SERVER);
    assert_contains(event->text, "`kinds` has no row 7");
    assert_int_equal(gloam_client_status(client), GLOAM_STATUS_CLOSED);
    gloam_client_destroy(client);
}

static void assert_every_index_is_usable(GloamClient *client)
{
    for (uint32_t i = 0; i < gloam_client_entity_count(client); i++) {
        const GloamEntity *entity = gloam_client_entity_at(client, i);
        assert_non_null(gloam_client_kind(client, entity->kind));
        for (uint32_t j = 0; j < entity->content_count; j++)
            assert_non_null(gloam_client_item(client, entity->contents[j].item));
    }
    const GloamSelf *self = gloam_client_self(client);
    for (uint32_t i = 0; self && i < self->stack_count; i++)
        assert_non_null(gloam_client_item(client, self->stacks[i].item));
    assert_true(gloam_client_terrain(client, 49, 2) <
                gloam_client_count(client, GLOAM_TABLE_TERRAINS));
    for (const GloamEvent *event; (event = gloam_client_next_event(client));)
        assert_true(text_is_printable(event->text, strlen(event->text)));
}

static void mutated_conversations_never_harm_a_client(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(3), 0);
    Text talk[] = {wire_example("welcome"),
                   wire_example("catalogue"),
                   wire_from_json("[38, 1200, [[0, 1, 1]]]"),
                   wire_example("map"),
                   wire_from_json("[37, 1, 1201, 0, " SELF ", [" RECORD "], [], [], "
                                  "[[0, 0, 9, 0, 1, 1, 0, 0, 0], [3, 0, 9, 0, 1, 1, 0, 4]]]"),
                   wire_from_json("[37, 1, 1202, 0, [], [], [[9, 1, 1, 0, 0, 0, 0, 0, 0]], [9]]"),
                   wire_example("outcome"),
                   wire_example("condition"),
                   wire_example("sky"),
                   wire_example("chat"),
                   wire_example("early"),
                   wire_example("worlds"),
                   wire_example("died"),
                   wire_example("closed")};
    uint32_t played = 0, closed = 0;
    for (uint32_t round = 0; round < 6000; round++) {
        GloamClient *client = client_with_no_server();
        for (size_t i = 0; i < COUNT_OF(talk); i++) {
            const Text *next = &talk[rng_below(&rng, 20) ? i : rng_below(&rng, COUNT_OF(talk))];
            Text copy = {0};
            if (i == round % COUNT_OF(talk))
                copy = wire_mutate(&rng, next);
            else
                text_add_bytes(&copy, next->bytes, next->length);
            feed(client, copy);
            gloam_client_move(client, true, round, (int32_t)(round % GAIT_COUNT), 0);
            assert_every_index_is_usable(client);
        }
        played += gloam_client_stats(client)->welcomes > 0;
        closed += gloam_client_status(client) == GLOAM_STATUS_CLOSED;
        gloam_client_destroy(client);
    }
    assert_true(played > 500 && closed > 500);
    for (size_t i = 0; i < COUNT_OF(talk); i++)
        text_free(&talk[i]);
}

static DatagramSort inspect(const char *hex, bool fragments)
{
    Text bytes = wire_from_hex(hex);
    DatagramSort sort = transport_inspect((const uint8_t *)bytes.bytes, bytes.length, fragments);
    text_free(&bytes);
    return sort;
}

static void datagrams_that_would_make_enet_hoard_memory_are_bad(void **state)
{
    (void)state;
    const char *two_fragments = "0000 88000001 0001 0001 00000002 00000000 00000800 00000000 aa";
    const char *a_million = "0000 88000001 0001 0001 00100000 00000000 00000800 00000000 aa";
    const char *unreliable = "0000 0c000001 0001 0001 00000002 00000000 00000800 00000000 aa";
    assert_int_equal(inspect("8000 1234 86000001 0001 aa 85ff0002", false), DATAGRAM_FINE);
    assert_int_equal(inspect("0000 86000005 0000", false), DATAGRAM_BAD);
    assert_int_equal(inspect("0000 86000001 0002 aa", false), DATAGRAM_BAD);
    assert_int_equal(inspect("4000 85ff0002", false), DATAGRAM_BAD);
    assert_int_equal(inspect(two_fragments, false), DATAGRAM_BAD);
    assert_int_equal(inspect(two_fragments, true), DATAGRAM_FINE);
    assert_int_equal(inspect(a_million, true), DATAGRAM_BAD);
    assert_int_equal(inspect(unreliable, true), DATAGRAM_BAD);
}

static void addresses_are_a_host_and_perhaps_a_port(void **state)
{
    (void)state;
    Address address;
    assert_true(address_parse(span_of("example.test"), &address));
    assert_int_equal(address.port, 7777);
    assert_true(address_parse(span_of("127.0.0.1:65535"), &address));
    assert_string_equal(address.host, "127.0.0.1");
    assert_false(address_parse((Span){0}, &address));
    const char *const bad[] = {"", ":1", "host:", "host:65536", "host:-1", "host:1x", "::1"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(address_parse(span_of(bad[i]), &address));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_that_a_packet_does_not_hold_are_refused),
        cmocka_unit_test(nesting_stops_at_sixteen),
        cmocka_unit_test(numbers_that_are_not_whole_or_in_range_are_refused_by_name),
        cmocka_unit_test(the_forms_that_script_encoders_choose_are_taken),
        cmocka_unit_test(mutated_client_messages_are_refused_or_in_range),
        cmocka_unit_test(a_late_snapshot_or_one_for_another_catalogue_is_not_applied),
        cmocka_unit_test(a_client_passes_over_what_a_later_server_adds),
        cmocka_unit_test(a_client_says_what_a_bad_server_got_wrong),
        cmocka_unit_test(mutated_conversations_never_harm_a_client),
        cmocka_unit_test(datagrams_that_would_make_enet_hoard_memory_are_bad),
        cmocka_unit_test(addresses_are_a_host_and_perhaps_a_port),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
