#include "gauge.h"

#include <hiredis.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "samples.h"
#include "store/roll.h"

enum { STAND_INS_EVERY_US = 400000 };

static const char registry_key[] = "gloam:fleet";

static double number_after(const char *info, const char *label)
{
    const char *found = strstr(info, label);
    return found ? strtod(found + strlen(label), NULL) : 0;
}

/* Totals since Redis started. */
static Cost read_totals(TestRedis *redis)
{
    const char *info = test_redis_ask(redis, "INFO", "everything", NULL);
    assert_contains(info, "\naof_current_size:");
    double cpu = number_after(info, "\nused_cpu_sys:") + number_after(info, "\nused_cpu_user:");
    return (Cost){{[COST_SCRIPTS] = number_after(info, "\ncmdstat_evalsha:calls="),
                   [COST_COMMANDS] = number_after(info, "\ntotal_commands_processed:"),
                   [COST_BYTES_IN] = number_after(info, "\ntotal_net_input_bytes:"),
                   [COST_BYTES_OUT] = number_after(info, "\ntotal_net_output_bytes:"),
                   [COST_CPU_US] = cpu * 1e6,
                   [COST_LOG_BYTES] = number_after(info, "\naof_current_size:")}};
}

static double read_memory(TestRedis *redis)
{
    static const char script[] = "local sum = 0\n"
                                 "for _, key in ipairs(redis.call('KEYS', '*')) do\n"
                                 "  sum = sum + redis.call('MEMORY', 'USAGE', key, 'SAMPLES', 0)\n"
                                 "end\n"
                                 "return sum\n";
    return strtod(test_redis_ask(redis, "EVAL", script, "0", NULL), NULL);
}

Cost cost_of_each(Cost with, Cost without, double count)
{
    for (int i = 0; i < COST_COUNT; i++)
        with.of[i] = (with.of[i] - without.of[i]) / count;
    return with;
}

Cost gauge_cost(TestRedis *redis, uint64_t seconds)
{
    Cost before = read_totals(redis);
    before.of[COST_BYTES_OUT] += (double)strlen(redis->answer); /* The reading's own. */
    uint64_t began_ms = clock_now_ms();
    sleep((unsigned)seconds);
    Cost after = read_totals(redis);
    Cost cost = cost_of_each(after, before, (double)(clock_now_ms() - began_ms) / 1000);
    cost.of[COST_MEMORY] = read_memory(redis);
    return cost;
}

/* An entry of the slow log is an id, a time, microseconds and the command's words. */
static void add_beats(Samples *script_us, const redisReply *log)
{
    for (size_t i = 0; i < log->elements; i++) {
        const redisReply *entry = log->element[i], *words = entry->element[3];
        if (words->elements > 3 && strcmp(words->element[0]->str, "EVALSHA") == 0 &&
            strcmp(words->element[3]->str, registry_key) == 0)
            ARRAY_PUSH(*script_us, (double)entry->element[2]->integer);
    }
}

static void renew_stand_ins(TestRedis *redis, uint32_t processes, uint32_t worlds_each)
{
    static const char script[] =
        "local all, entry = redis.call('HGETALL', KEYS[1])\n"
        "for i = 1, #all, 2 do\n"
        "  if string.find(all[i + 1], '\"address\":\"127.0.0.1:') then entry = all[i + 1] end\n"
        "end\n"
        "for i = 1, ARGV[1] - 1 do\n"
        "  local copy = string.gsub(entry, '\"empty%-(%d+)\"',\n"
        "    function(number) return '\"empty-' .. number + i * ARGV[2] .. '\"' end)\n"
        "  copy = string.gsub(copy, '\"address\":\"[^\"]*', '\"address\":\"127.0.0.2:' .. 10000 + "
        "i)\n"
        "  redis.call('HSET', KEYS[1], string.format('" ROLL_PROCESS "%016x', i), copy)\n"
        "end\n";
    char count[12], each[12];
    snprintf(count, sizeof count, "%u", processes);
    snprintf(each, sizeof each, "%u", worlds_each);
    test_redis_ask(redis, "EVAL", script, "1", registry_key, count, each, NULL);
}

RegistryLoad gauge_registry(TestRedis *redis, uint32_t processes, uint32_t worlds_each,
                            uint64_t seconds)
{
    renew_stand_ins(redis, processes, worlds_each);
    test_redis_ask(redis, "CONFIG", "SET", "slowlog-max-len", "1000000", "slowlog-log-slower-than",
                   "0", NULL);
    uint64_t began_ms = clock_now_ms();
    while (clock_now_ms() < began_ms + seconds * 1000) {
        usleep(STAND_INS_EVERY_US);
        renew_stand_ins(redis, processes, worlds_each);
    }
    double elapsed = (double)(clock_now_ms() - began_ms) / 1000;
    redisContext *connection = redisConnect("127.0.0.1", redis->port);
    redisReply *log = redisCommand(connection, "SLOWLOG GET -1");
    assert_non_null(log);
    Samples script_us = {0};
    add_beats(&script_us, log);
    freeReplyObject(log);
    redisFree(connection);

    /* The slow log counts any time that the kernel gave to others, so the quickest is the truest.
     */
    RegistryLoad load = {.processes = processes,
                         .beats = script_us.count / elapsed,
                         .bytes =
                             (double)strlen(test_redis_ask(redis, "HGETALL", registry_key, NULL)),
                         .script_us = samples_least(&script_us)};
    free(script_us.items);
    return load;
}
