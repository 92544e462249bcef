/* faults.h: every kind of fault. Each function strikes at about that moment, fails unless it sees
 * that the fault has bitten, and then takes the fault away. */
#pragma once
#include "stage.h"

typedef enum {
    SETTING_OWN,     /* A Redis of the run's own, in every round. */
    SETTING_PRIVATE, /* The private Redis, in every round. */
    SETTING_ALONE,   /* Once, on a stage of its own. */
} Setting;

typedef struct {
    const char *name;
    void (*strike)(Stage *stage, Moment moment);
    Setting setting;
    bool is_kill;
    void (*prepare)(Stage *stage); /* Optional, for SETTING_ALONE: it changes the game. */
} Fault;

extern const Fault faults[];
extern const uint32_t fault_count;

/* processes.c */
void kill_server(Stage *stage, Moment moment);
void kill_redis(Stage *stage, Moment moment);
void kill_both(Stage *stage, Moment moment);
void kill_private_server(Stage *stage, Moment moment);
void kill_private_redis(Stage *stage, Moment moment);
void kill_private_both(Stage *stage, Moment moment);
void pause_server_briefly(Stage *stage, Moment moment);
void pause_server_past_its_lease(Stage *stage, Moment moment);
void pause_redis_briefly(Stage *stage, Moment moment);
void pause_redis_past_the_lease(Stage *stage, Moment moment);

/* ailments.c */
void cut_request(Stage *stage, Moment moment);
void cut_reply(Stage *stage, Moment moment);
void slow_the_link(Stage *stage, Moment moment);
void make_redis_load(Stage *stage, Moment moment);
void make_redis_read_only(Stage *stage, Moment moment);
void fill_redis(Stage *stage, Moment moment);
void bring_redis_back_empty(Stage *stage, Moment moment);
void bring_redis_back_behind(Stage *stage, Moment moment);

/* merged.c */
void prepare_moths(Stage *stage);
void merge_many_changes(Stage *stage, Moment moment);

/* outage.c */
void prepare_flags(Stage *stage);
void sit_out_an_outage(Stage *stage, Moment moment);
