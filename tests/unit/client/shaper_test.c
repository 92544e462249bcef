/* Counts what a bad network does to numbered datagrams, on their way out and on their way in. */
#include "client/shaper.h"

#include "support/test.h"

enum { SENT = 5000, EVERY_MS = 2 };

typedef struct {
    uint32_t arrived, doubled, late, overtaken, latest;
    uint64_t least_ms, delay_ms;
    uint8_t copies[SENT];
} Passage;

static void note(Passage *passage, uint32_t number, uint64_t now_ms)
{
    uint64_t delay_ms = now_ms - (uint64_t)number * EVERY_MS;
    passage->least_ms = passage->arrived ? MIN(passage->least_ms, delay_ms) : delay_ms;
    passage->overtaken += number < passage->latest;
    passage->latest = MAX(passage->latest, number);
    passage->late += delay_ms > 105;
    if (passage->copies[number]++) {
        passage->doubled++;
        return;
    }
    passage->arrived++;
    passage->delay_ms += delay_ms;
}

static void pass(Passage *passage, uint64_t seed, bool outward)
{
    ENetAddress any_port = {ENET_HOST_TO_NET_32(INADDR_LOOPBACK), 0};
    ENetHost *near = enet_host_create(&any_port, 1, 1, 0, 0);
    ENetHost *far = enet_host_create(&any_port, 1, 1, 0, 0);
    near->peers[0].address = far->address;
    Shaper shaper = {.loss = 0.1, .latency_ms = 150, .jitter_ms = 30, .rng = rng_stream(seed, 0)};
    uint32_t words[2] = {0};
    ENetBuffer buffer = {.data = words, .dataLength = sizeof words};
    for (uint32_t now_ms = 0; now_ms < SENT * EVERY_MS + 300; now_ms++) {
        words[0] = 0;
        words[1] = now_ms / EVERY_MS;
        if (now_ms % EVERY_MS == 0 && words[1] < SENT)
            enet_socket_send((outward ? near : far)->socket, &near->address, &buffer, 1);
        shaper_pump(&shaper, near, now_ms);
        ENetAddress from;
        while (enet_socket_receive((outward ? far : near)->socket, &from, &buffer, 1) > 0)
            note(passage, words[1], now_ms);
    }
    assert_true(shaper_due_ms(&shaper) == UINT64_MAX);
    shaper_let_go(&shaper);
    enet_host_destroy(near);
    enet_host_destroy(far);
}

static void each_way_gets_the_harm_that_was_asked_for(void **state)
{
    (void)state;
    for (int outward = 0; outward < 2; outward++) {
        Passage passage = {0};
        pass(&passage, test_seed(1) + outward, outward);
        assert_in_range(passage.arrived, 4400, 4600);
        assert_in_range(passage.doubled, 50, 130);
        assert_in_range(passage.late, 50, 130);
        assert_true(passage.overtaken > 1000);
        assert_int_equal(passage.least_ms, 45);
        assert_in_range(passage.delay_ms / passage.arrived, 74, 78);
    }
}

static void a_seed_decides_what_is_lost(void **state)
{
    (void)state;
    Passage passages[3] = {0};
    for (int i = 0; i < 3; i++)
        pass(&passages[i], test_seed(1) + i / 2, true);
    assert_memory_equal(passages[0].copies, passages[1].copies, SENT);
    assert_memory_not_equal(passages[0].copies, passages[2].copies, SENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_gets_the_harm_that_was_asked_for),
        cmocka_unit_test(a_seed_decides_what_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
