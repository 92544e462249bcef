#include "admin/fleet/atlas.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

typedef struct {
    FleetView view; /* First, so that a view leads back to its copy. */
    Arena arena;
    atomic_uint users;
} Copy;

struct Atlas {
    pthread_mutex_t lock; /* Guards the pointer. */
    Copy *latest;
    bool posted;
    atomic_bool closed;
};

static Copy *copy_of(const FleetView *view)
{
    Copy *copy = NEW(Copy, 1);
    Arena *arena = &copy->arena;
    FleetMember *members = arena_copy(arena, view->members, view->member_count, sizeof *members);
    for (FleetMember *member = members; member < members + view->member_count; member++) {
        member->id = arena_copy_text(arena, member->id);
        member->name = arena_copy_text(arena, member->name);
        member->address = arena_copy_text(arena, member->address);
        member->admin_address = arena_copy_text(arena, member->admin_address);
        member->version = arena_copy_text(arena, member->version);
    }
    FleetWorld *worlds = arena_copy(arena, view->worlds, view->world_count, sizeof *worlds);
    for (uint32_t i = 0; i < view->world_count; i++)
        worlds[i].name = arena_copy_text(arena, worlds[i].name);
    copy->view = *view;
    copy->view.members = members;
    copy->view.worlds = worlds;
    atomic_init(&copy->users, 1);
    return copy;
}

Atlas *atlas_create(const char *own_id)
{
    Atlas *atlas = NEW(Atlas, 1);
    pthread_mutex_init(&atlas->lock, NULL);
    FleetMember self = {
        .id = own_id, .name = "", .address = "", .admin_address = "", .version = GLOAM_VERSION};
    atlas->latest = copy_of(&(FleetView){.members = &self, .member_count = 1, .shared = true});
    return atlas;
}

void atlas_destroy(Atlas *atlas)
{
    atlas_return(&atlas->latest->view);
    pthread_mutex_destroy(&atlas->lock);
    free(atlas);
}

void atlas_post(Atlas *atlas, const FleetView *view)
{
    Copy *old = atlas->latest;
    if (atlas->posted && old->view.edition == view->edition)
        return;
    atlas->posted = true;
    Copy *copy = copy_of(view);
    pthread_mutex_lock(&atlas->lock);
    atlas->latest = copy;
    pthread_mutex_unlock(&atlas->lock);
    atlas_return(&old->view);
}

void atlas_close(Atlas *atlas)
{
    atlas->closed = true;
}

bool atlas_closed(Atlas *atlas)
{
    return atlas->closed;
}

const FleetView *atlas_borrow(Atlas *atlas)
{
    pthread_mutex_lock(&atlas->lock);
    Copy *copy = atlas->latest;
    copy->users++;
    pthread_mutex_unlock(&atlas->lock);
    return &copy->view;
}

void atlas_return(const FleetView *view)
{
    Copy *copy = (Copy *)view;
    if (--copy->users)
        return;
    arena_free(&copy->arena);
    free(copy);
}

const FleetMember *atlas_member(const FleetView *view, const char *id)
{
    for (uint32_t i = 0; i < view->member_count; i++)
        if (strcmp(view->members[i].id, id) == 0)
            return &view->members[i];
    return NULL;
}

const FleetWorld *atlas_world(const FleetView *view, const char *name)
{
    for (uint32_t i = 0; name && i < view->world_count; i++)
        if (strcmp(view->worlds[i].name, name) == 0)
            return &view->worlds[i];
    return NULL;
}

const FleetMember *atlas_holder(const FleetView *view, const FleetWorld *world)
{
    return world && world->holder != NO_MEMBER ? &view->members[world->holder] : NULL;
}
