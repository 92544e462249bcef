/* trees.c: the words that build behaviour trees. */
#include "ai/interpreter.h"
#include "ai/words/topics.h"

static Status run_child(Thought *thought, const BrainNode *node, size_t param)
{
    return node_run(thought, node->args[param].nodes.items);
}

/* Goes through the children for as long as they end with `go_on`, remembering its place. */
static Status run_in_turn(Thought *thought, const BrainNode *node, Status go_on)
{
    BrainNodes children = node->args[0].nodes;
    for (int32_t *at = node_cells(thought, node); (uint32_t)*at < children.count; ++*at) {
        Status status = node_run(thought, &children.items[*at]);
        if (status != go_on)
            return status;
    }
    return go_on;
}

static Status run_steps(Thought *thought, const BrainNode *node)
{
    return run_in_turn(thought, node, STATUS_DONE);
}

static Status run_first(Thought *thought, const BrainNode *node)
{
    return run_in_turn(thought, node, STATUS_FAILED);
}

static bool guard_holds(Thought *thought, const BrainNode *guarded, bool entering)
{
    thought->entering = entering;
    bool holds = nodes_hold_noting(thought, guarded->args[0].nodes);
    thought->entering = false;
    return holds;
}

static Status run_if(Thought *thought, const BrainNode *node)
{
    bool starting = !node_running(thought, node->args[1].nodes.items);
    bool passed = thought->guard_passed == node;
    thought->guard_passed = NULL;
    if (!passed && (starting || (thought->deciding && !thought->mind->atomic))) {
        uint8_t noted = thought->why_count;
        if (!guard_holds(thought, node, starting))
            return STATUS_FAILED;
        /* That it still holds is no reason for anything. */
        if (!starting)
            thought->why_count = MIN(thought->why_count, noted);
    }
    return run_child(thought, node, 1);
}

/* Whether an earlier child would take over from the running one. Only its guard is asked, so that
 * the running child is aborted before the new one starts. */
static bool takes_over(Thought *thought, const BrainNode *child)
{
    if (child->word->run != run_if)
        return false;
    uint8_t noted = thought->why_count;
    if (guard_holds(thought, child, true))
        return true;
    thought->why_count = MIN(thought->why_count, noted);
    return false;
}

static Status run_priority(Thought *thought, const BrainNode *node)
{
    BrainNodes children = node->args[0].nodes;
    int32_t *at = node_cells(thought, node);
    bool may_change = thought->deciding && (uint32_t)*at < children.count;
    for (int32_t i = 0; may_change && !thought->mind->atomic && i < *at; i++) {
        if (takes_over(thought, &children.items[i])) {
            node_abort(thought, &children.items[*at]);
            thought->guard_passed = &children.items[i];
            *at = i;
        }
    }
    return run_first(thought, node);
}

static Status run_together(Thought *thought, const BrainNode *node)
{
    BrainNodes children = node->args[0].nodes;
    int32_t *started = node_cells(thought, node);
    bool starting = !*started;
    *started = 1;
    /* The others go first, so that the last word on where it faces and goes is the first's. */
    for (uint32_t i = 1; i < children.count; i++)
        if (starting || node_running(thought, &children.items[i]))
            node_run(thought, &children.items[i]);
    return children.count ? node_run(thought, children.items) : STATUS_DONE;
}

static const char *const endings[] = {"never", "failure", "success", NULL};

static Status run_repeat(Thought *thought, const BrainNode *node)
{
    static const Status ends_on[] = {STATUS_RUNNING, STATUS_FAILED, STATUS_DONE};
    /* A second round starts at once. A third waits, so that no brain can hang the world. */
    for (int round = 0; round < 2; round++) {
        bool was_running = node_running(thought, node->args[0].nodes.items);
        Status status = run_child(thought, node, 0);
        if (status == STATUS_RUNNING)
            return STATUS_RUNNING;
        if (status == ends_on[node->args[1].value])
            return STATUS_DONE;
        if (!was_running)
            break;
    }
    return STATUS_RUNNING;
}

static Status run_try(Thought *thought, const BrainNode *node)
{
    return run_child(thought, node, 0) == STATUS_RUNNING ? STATUS_RUNNING : STATUS_DONE;
}

static Status run_invert(Thought *thought, const BrainNode *node)
{
    Status status = run_child(thought, node, 0);
    if (status == STATUS_RUNNING)
        return status;
    return status == STATUS_DONE ? STATUS_FAILED : STATUS_DONE;
}

static Status run_during(Thought *thought, const BrainNode *node)
{
    if (thought_timer_ended(thought, node_cells(thought, node), &node->args[0]))
        return STATUS_DONE;
    return run_child(thought, node, 1);
}

static Status run_atomic(Thought *thought, const BrainNode *node)
{
    int32_t *counted = node_cells(thought, node);
    if (!*counted)
        thought->mind->atomic++;
    *counted = 1;
    return run_child(thought, node, 0);
}

static void finish_atomic(Thought *thought, const BrainNode *node)
{
    (void)node;
    thought->mind->atomic--;
    thought_decide_in(thought, 1);
}

enum { REPORT_STATE, REPORT_DO, REPORT_MOOD, REPORT_ENTER, REPORT_EXIT };
static const char *const moods[] = {"calm", "suspicious", "hostile", NULL};

static Status run_report(Thought *thought, const BrainNode *node)
{
    int32_t *entered = node_cells(thought, node);
    if (!*entered) {
        *entered = 1;
        const BrainArg *mood = &node->args[REPORT_MOOD];
        interpreter_show_state(thought, (StateId)node->args[REPORT_STATE].value,
                               arg_given(mood) ? (Mood)mood->value : thought->self->mood);
        nodes_apply(thought, node->args[REPORT_ENTER].nodes);
    }
    return run_child(thought, node, REPORT_DO);
}

static void finish_report(Thought *thought, const BrainNode *node)
{
    nodes_apply(thought, node->args[REPORT_EXIT].nodes);
}

static Status run_wait(Thought *thought, const BrainNode *node)
{
    return thought_timer_ended(thought, node_cells(thought, node), &node->args[0]) ? STATUS_DONE
                                                                                   : STATUS_RUNNING;
}

static Status run_wait_until(Thought *thought, const BrainNode *node)
{
    return nodes_hold_noting(thought, node->args[0].nodes) ? STATUS_DONE : STATUS_RUNNING;
}

static Status run_stand(Thought *thought, const BrainNode *node)
{
    (void)thought, (void)node;
    return STATUS_RUNNING;
}

static const Word words[] = {
    {"steps",
     "Does each in turn, remembering its place. It fails when one does.",
     {P_TREES("steps", "In order.")},
     .scratch_cells = 1,
     .run = run_steps},
    {"first",
     "Tries each in turn until one is done. It fails when all have.",
     {P_TREES("first", "In order.")},
     .scratch_cells = 1,
     .run = run_first},
    {"priority",
     "Like `first`, but at each decision an earlier `if` whose conditions hold takes over.",
     {P_TREES("priority", "Most important first.")},
     .scratch_cells = 1,
     .run = run_priority},
    {"if",
     "Does its work while its conditions hold, and fails as soon as they do not.",
     {P_CONDITIONS("if", REQUIRED, "Checked at each decision."), P_TREE("do", "The work.")},
     .run = run_if},
    {"together",
     "Does them all at once. It ends when the first in the list does, as that does.",
     {P_TREES("together", "The main work, then what goes with it.")},
     .scratch_cells = 1,
     .run = run_together},
    {"repeat",
     "Does its work again and again.",
     {P_TREE("repeat", "The work."),
      P_CHOICE("until", "never", endings, "The result of the work at which it is done.")},
     .run = run_repeat},
    {"try",
     "Does its work, and is done whether that failed or not.",
     {P_TREE("try", "The work.")},
     .run = run_try},
    {"invert",
     "Fails when its work is done, and is done when that fails.",
     {P_TREE("invert", "The work.")},
     .run = run_invert},
    {"during",
     "Does its work for a time at most. It is done when the time is up.",
     {P_NUMBER("during", REQUIRED, "Seconds."), P_TREE("do", "The work.")},
     .scratch_cells = 1,
     .run = run_during},
    {"atomic",
     "Work that no transition, interrupt, `if` or `priority` can cut short.",
     {P_TREE("atomic", "The work.")},
     .scratch_cells = 1,
     .run = run_atomic,
     .finish = finish_atomic},
    {"report",
     "Shows a public state from the moment that its work starts.",
     {P_OF(PARAM_STATE, "report", REQUIRED, "The state's name."), P_TREE("do", "The work."),
      P_CHOICE("mood", OPTIONAL, moods, "The mood to show."),
      P_EFFECTS("enter", OPTIONAL, "Before the work."),
      P_EFFECTS("exit", OPTIONAL, "After it, however it ends.")},
     .scratch_cells = 1,
     .run = run_report,
     .finish = finish_report},
    {"wait",
     "Stands for a time.",
     {P_NUMBER("wait", REQUIRED, "Seconds.")},
     .scratch_cells = 1,
     .run = run_wait},
    {"wait_until",
     "Stands until its conditions hold.",
     {P_CONDITIONS("wait_until", REQUIRED, "What it waits for.")},
     .run = run_wait_until},
    {"stand", "Stands for ever.", .run = run_stand},
};

const Topic topic_trees = {"Trees", words, COUNT_OF(words)};
