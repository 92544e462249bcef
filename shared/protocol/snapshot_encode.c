#include "protocol/snapshot.h"
#include "protocol/stride.h"
#include "protocol/to_client.h"

enum { MOTION_FIELDS = 9 };

static void pack_vec(Text *out, Vec value)
{
    pack_int(out, value.x);
    pack_int(out, value.y);
}

void motion_encode(Text *out, const WireMotion *motion, uint32_t tick)
{
    pack_int(out, motion->id);
    pack_vec(out, motion->leg.origin);
    pack_vec(out, motion->leg.velocity);
    /* An age takes one byte where a tick would take five. */
    pack_int(out, (int64_t)tick - motion->leg.start);
    pack_int(out, motion->leg.ticks);
    pack_int(out, motion->facing);
    pack_int(out, motion->gait);
}

void details_encode(Text *out, const WireDetails *details)
{
    pack_int(out, details->kind);
    pack_int(out, details->state);
    pack_int(out, details->mood);
    pack_int(out, details->health);
    pack_int(out, details->flags);
}

void move_record_encode(Text *out, const WireMotion *motion, uint32_t tick)
{
    Stride stride;
    if (!stride_from(motion, &stride)) {
        pack_list(out, MOTION_FIELDS);
        motion_encode(out, motion, tick);
        return;
    }
    pack_list(out, STRIDE_FIELDS);
    pack_int(out, motion->id);
    pack_int(out, stride.from.x);
    pack_int(out, stride.from.y);
    pack_int(out, stride.by.x);
    pack_int(out, stride.by.y);
    pack_int(out, (int64_t)tick - motion->leg.start);
    pack_int(out, motion->leg.ticks);
    pack_int(out, motion->gait);
}

void entity_record_encode(Text *out, Span motion_and_details, const WireExtras *extras,
                          const WireStack *stacks)
{
    uint32_t fields = extras->has_contents ? 17 : extras->name.size ? 16 : 15;
    pack_list(out, fields);
    text_add_bytes(out, motion_and_details.bytes, motion_and_details.size);
    pack_int(out, extras->target);
    if (fields >= 16)
        pack_span(out, extras->name);
    if (fields >= 17)
        stacks_encode(out, extras->stack_count ? &stacks[extras->first_stack] : NULL,
                      extras->stack_count);
}

void event_encode(Text *out, const WireEvent *event, uint32_t tick)
{
    pack_list(out, event->type == NEWS_CUE ? 9 : event->type == NEWS_HIT ? 7 : 8);
    pack_int(out, event->type);
    pack_int(out, (int64_t)tick - event->tick);
    pack_int(out, event->who);
    pack_int(out, event->other);
    pack_vec(out, event->at);
    if (event->type == NEWS_CUE) {
        pack_int(out, event->index);
        pack_int(out, event->seconds);
        pack_int(out, event->height);
    } else if (event->type == NEWS_HIT) {
        pack_int(out, event->amount);
    } else if (event->type == NEWS_SHOT) {
        pack_vec(out, event->end);
    } else if (event->type == NEWS_SOUND) {
        pack_int(out, event->index);
        pack_int(out, event->amount);
    } else {
        pack_int(out, event->index);
        pack_int(out, event->corpse);
    }
}

void self_encode(Text *out, const WireSelf *self)
{
    pack_list(out, self->walker.push_ticks ? 12 : 9);
    pack_int(out, self->body);
    pack_int(out, self->flags | (self->walker.winded ? SELF_WINDED : 0));
    pack_vec(out, self->walker.position);
    pack_vec(out, self->velocity);
    pack_int(out, self->health);
    pack_int(out, self->walker.stamina);
    pack_int(out, (int64_t)self->last_action);
    if (self->walker.push_ticks) {
        pack_vec(out, self->walker.push);
        pack_int(out, self->walker.push_ticks);
    }
}

void snapshot_encode(Text *out, SnapshotHeader header, const SnapshotParts *parts)
{
    uint32_t used = PART_COUNT;
    while (used && parts->counts[used - 1] == 0)
        used--;
    pack_list(out, 4 + used);
    pack_int(out, MESSAGE_SNAPSHOT);
    pack_int(out, header.catalogue);
    pack_int(out, header.tick);
    pack_int(out, header.last_input);
    for (uint32_t part = 0; part < used; part++) {
        if (part != PART_SELF || parts->counts[part] == 0)
            pack_list(out, parts->counts[part]);
        text_add_bytes(out, parts->bytes[part].bytes, parts->bytes[part].length);
    }
}
