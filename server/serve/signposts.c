#include "serve/signposts.h"

#include <stdlib.h>
#include <string.h>

static void point(NetWorld *clients, const Outlook *outlook, uint32_t world, const char *address)
{
    const FleetWorld *shown = world == NO_WORLD ? &(FleetWorld){.holder = NO_MEMBER}
                                                : &outlook->muster.view.worlds[world];
    net_world_set_elsewhere(clients, address, shown->players, shown->holder != NO_MEMBER);
}

static void update_foreign(Signposts *signposts, const Outlook *outlook, bool *posted)
{
    const Muster *muster = &outlook->muster;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < signposts->foreign.count; i++) {
        Foreign foreign = signposts->foreign.items[i];
        uint32_t world = muster_find(muster, foreign.name);
        if (world != NO_WORLD && !posted[world]) {
            posted[world] = true;
            signposts->foreign.items[kept++] = foreign;
        } else {
            net_remove_world(foreign.clients);
            free(foreign.name);
        }
    }
    signposts->foreign.count = kept;
    for (uint32_t world = 0; world < muster->view.world_count; world++) {
        const char *name = muster->view.worlds[world].name;
        if (!posted[world])
            ARRAY_PUSH(signposts->foreign,
                       (Foreign){memory_copy_text(name), net_add_world(signposts->net, name)});
    }
    for (uint32_t i = 0; i < signposts->foreign.count; i++) {
        const Foreign *foreign = &signposts->foreign.items[i];
        uint32_t world = muster_find(muster, foreign->name);
        net_list_last(foreign->clients);
        point(foreign->clients, outlook, world,
              muster_address(muster, muster->places[world].holder));
    }
}

static void update_fallbacks(Net *net, const Muster *muster)
{
    const char **addresses = NEW(const char *, muster->view.member_count);
    size_t count = 0;
    for (uint32_t i = 0; i < muster->view.member_count; i++)
        if (muster_address(muster, i) && !muster->members[i].draining)
            addresses[count++] = muster_address(muster, i);
    net_set_fallbacks(net, addresses, count);
    free((void *)addresses);
}

void signposts_update(Signposts *signposts, const Outlook *outlook)
{
    bool *posted = NEW(bool, outlook->muster.view.world_count);
    for (uint32_t i = 0; i < outlook->seats->count; i++) {
        const Seat *seat = &outlook->seats->items[i];
        uint32_t world = muster_find(&outlook->muster, hosted_name(seat->hosted));
        if (world != NO_WORLD)
            posted[world] = true;
        TenurePhase phase = tenure_of(seat->hosted)->phase;
        if (!seat->def || phase == TENURE_SERVING || phase == TENURE_SAVING)
            continue;
        const char *address = errand_address(seat, outlook);
        if (address || !outlook->draining)
            point(hosted_clients(seat->hosted), outlook, world, address);
        else
            net_world_close(hosted_clients(seat->hosted), CLOSE_SHUTDOWN, NULL, NULL);
    }
    update_foreign(signposts, outlook, posted);
    update_fallbacks(signposts->net, &outlook->muster);
    free(posted);
}

void signposts_free(Signposts *signposts)
{
    for (uint32_t i = 0; i < signposts->foreign.count; i++) {
        net_remove_world(signposts->foreign.items[i].clients);
        free(signposts->foreign.items[i].name);
    }
    free(signposts->foreign.items);
}
