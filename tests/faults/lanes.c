#include "lanes.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "faults.h"

typedef struct {
    uint32_t fault;
    Moment moment;
} Blow;

/* In memory that all the processes share. */
typedef struct {
    atomic_bool stopping; /* A lane has failed, or a signal has come. */
    Score scores[];
} Board;

typedef struct {
    ARRAY(Blow) blows;
    uint32_t done;
    Stage stage;
    bool passed;
    pid_t pid;
} Lane;

typedef ARRAY(Lane) Lanes;

static Board *board;

static void stop_soon(int signal)
{
    (void)signal;
    board->stopping = true;
}

static void on_stop_signals(void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static void shuffle(Lane *lane, Rng *rng)
{
    for (uint32_t left = lane->blows.count; left > 1; left--) {
        Blow *drawn = &lane->blows.items[rng_below(rng, left)], last = lane->blows.items[left - 1];
        lane->blows.items[left - 1] = *drawn;
        *drawn = last;
    }
}

/* Each fault meets every moment once in five rounds. */
static void deal(const Plan *plan, Setting setting, Rng *rng, Lanes *lanes)
{
    uint32_t first = lanes->count, dealt = 0, turn = rng_below(rng, MOMENT_COUNT);
    bool alone = setting == SETTING_ALONE;
    for (uint32_t fault = 0; fault < fault_count; fault++) {
        if (!plan->chosen[fault] || faults[fault].setting != setting)
            continue;
        for (uint32_t round = 0; round < (alone ? 1 : plan->rounds); round++, dealt++) {
            uint32_t lane = first + (uint32_t)(alone ? dealt : dealt % plan->lanes);
            if (lane == lanes->count)
                ARRAY_PUSH(*lanes, (Lane){.stage = {.plan = plan,
                                                    .is_private = setting == SETTING_PRIVATE,
                                                    .rng = rng_stream(plan->seed, lane + 1)}});
            ARRAY_PUSH(lanes->items[lane].blows,
                       (Blow){fault, (Moment)((turn + fault + round) % MOMENT_COUNT)});
        }
    }
    for (uint32_t lane = first; lane < lanes->count; lane++)
        shuffle(&lanes->items[lane], rng);
}

static void withstand_the_faults(void **state)
{
    Lane *lane = *state;
    Stage *stage = &lane->stage;
    const Fault *first = &faults[lane->blows.items[0].fault];
    stage_prepare(stage);
    if (first->prepare)
        first->prepare(stage);
    stage_begin(stage);
    stage_check(stage);
    for (; lane->done < lane->blows.count && !board->stopping; lane->done++) {
        Blow blow = lane->blows.items[lane->done];
        faults[blow.fault].strike(stage, blow.moment);
        stage->score->struck[blow.fault]++;
        stage->score->in_flight[blow.fault] += stage->moment >= MOMENT_SENT;
        stage_recover(stage);
        stage_check(stage);
    }
    lane->passed = true;
}

static int clear_the_stage(void **state)
{
    static const char *const moments[] = {"any", "told", "sent", "torn", "run"};
    Lane *lane = *state;
    if (!lane->passed) {
        board->stopping = true;
        fprintf(stderr, "This lane failed in its fault %u of %u: %s, at the moment `%s`.\n",
                lane->done + 1, lane->blows.count, faults[lane->blows.items[lane->done].fault].name,
                moments[lane->stage.moment]);
    }
    stage_free(&lane->stage, !lane->passed);
    return 0;
}

static void free_lanes(Lanes *lanes)
{
    for (uint32_t i = 0; i < lanes->count; i++)
        free(lanes->items[i].blows.items);
    free(lanes->items);
}

/* As a cmocka test, so that a failure still ends in the teardown. Failures go to standard error. */
static _Noreturn void become_lane(Lanes *lanes, Lane *lane)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate_setup_teardown(
        withstand_the_faults, NULL, clear_the_stage, lane)};
    FILE *quiet = freopen("/dev/null", "we", stdout);
    int failures = quiet ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    /* A failed check has jumped past its frees, so the leak checker is not to run. */
    if (failures)
        _exit(1);
    free_lanes(lanes);
    exit(0);
}

static void add_score(Score *total, const Score *score)
{
    for (uint32_t i = 0; i < fault_count; i++) {
        total->struck[i] += score->struck[i];
        total->in_flight[i] += score->in_flight[i];
    }
    total->actions_saved += score->actions_saved;
    total->harvests_saved += score->harvests_saved;
    total->moves_undone += score->moves_undone;
    total->readings += score->readings;
    total->book_audits += score->book_audits;
    total->harm.items_lost += score->harm.items_lost;
    total->harm.items_doubled += score->harm.items_doubled;
    total->harm.actions_lost += score->harm.actions_lost;
    if (score->merged.changes)
        total->merged = score->merged;
    if (score->outage.ticks)
        total->outage = score->outage;
}

bool lanes_run(const Plan *plan, Score *total)
{
    Lanes lanes = {0};
    Rng rng = rng_stream(plan->seed, 0);
    for (Setting setting = SETTING_OWN; setting <= SETTING_ALONE; setting++)
        deal(plan, setting, &rng, &lanes);
    size_t size = sizeof(Board) + lanes.count * sizeof(Score);
    board = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (board == MAP_FAILED)
        abort();
    on_stop_signals(stop_soon);

    for (uint32_t i = 0; i < lanes.count; i++) {
        Lane *lane = &lanes.items[i];
        lane->stage.score = &board->scores[i];
        lane->pid = fork();
        if (lane->pid == 0)
            become_lane(&lanes, lane);
        if (lane->pid < 0)
            perror("fault_run: cannot start a lane");
    }
    bool passed = true;
    for (uint32_t i = 0; i < lanes.count; i++) {
        int status = 0;
        pid_t pid = lanes.items[i].pid;
        passed &= pid > 0 && waitpid(pid, &status, 0) == pid && status == 0;
        add_score(total, &board->scores[i]);
    }
    on_stop_signals(SIG_DFL);
    passed &= !board->stopping;
    munmap(board, size);
    free_lanes(&lanes);
    return passed;
}
