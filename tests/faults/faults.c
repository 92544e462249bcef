#include "faults.h"

const Fault faults[] = {
    {"kill-server", kill_server, SETTING_OWN, .is_kill = true},
    {"kill-redis", kill_redis, SETTING_OWN, .is_kill = true},
    {"kill-both", kill_both, SETTING_OWN, .is_kill = true},
    {"kill-private-server", kill_private_server, SETTING_PRIVATE, .is_kill = true},
    {"kill-private-redis", kill_private_redis, SETTING_PRIVATE, .is_kill = true},
    {"kill-private-both", kill_private_both, SETTING_PRIVATE, .is_kill = true},
    {"pause-server-short", pause_server_briefly, .setting = SETTING_OWN},
    {"pause-server-long", pause_server_past_its_lease, .setting = SETTING_OWN},
    {"pause-redis-short", pause_redis_briefly, .setting = SETTING_OWN},
    {"pause-redis-long", pause_redis_past_the_lease, .setting = SETTING_OWN},
    {"cut-request", cut_request, .setting = SETTING_OWN},
    {"cut-reply", cut_reply, .setting = SETTING_OWN},
    {"slow", slow_the_link, .setting = SETTING_OWN},
    {"loading", make_redis_load, .setting = SETTING_OWN},
    {"read-only", make_redis_read_only, .setting = SETTING_OWN},
    {"full", fill_redis, .setting = SETTING_OWN},
    {"empty", bring_redis_back_empty, .setting = SETTING_OWN},
    {"behind", bring_redis_back_behind, .setting = SETTING_OWN},
    {"merged", merge_many_changes, SETTING_ALONE, .prepare = prepare_moths},
    {"outage", sit_out_an_outage, SETTING_ALONE, .prepare = prepare_flags},
};

const uint32_t fault_count = COUNT_OF(faults);
_Static_assert(COUNT_OF(faults) <= FAULTS_MOST, "a Plan and a Score need room for every fault");
