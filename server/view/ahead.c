/* Asks the cache for what a snapshot will read. Each stage reads only what those before it asked
 * for. */
#include "base/prefetch.h"
#include "view/internal.h"

/* In a crowd, where more are in view, neighbours keep most of it in the cache. */
enum { FEW_IN_VIEW = 96, MOST_BYTES = 16384 };

static const Character *character_of(const Viewer *viewer)
{
    return &viewer->view->world->characters.items[viewer->character];
}

void viewer_prefetch(const Viewer *viewer)
{
    prefetch_bytes(viewer, sizeof *viewer);
}

void viewer_prefetch_knowledge(const Viewer *viewer)
{
    prefetch_bytes(character_of(viewer), sizeof(Character));
    if (viewer->marks.count)
        prefetch_bytes(viewer->marks.items, MIN(viewer->marks.count * sizeof(Mark), MOST_BYTES));
    if (viewer->news.count)
        prefetch_bytes(viewer->news.items, MIN(viewer->news.count * sizeof(News), MOST_BYTES));
}

void viewer_prefetch_place(const Viewer *viewer)
{
    const View *view = viewer->view;
    const Character *character = character_of(viewer);
    prefetch_bytes(&view->world->entities[entity_slot(character->body)], sizeof(Entity));
    scene_prefetch_squares(&view->scene, character->walker.position);
}

void viewer_prefetch_sights(const Viewer *viewer)
{
    const View *view = viewer->view;
    if (viewer->marks.count == 0 || viewer->marks.count > FEW_IN_VIEW)
        return;
    scene_prefetch_figures(&view->scene, character_of(viewer)->walker.position);
    prefetch_bytes(viewer->known.items, viewer->known.count * sizeof(Known));
    for (uint32_t i = 0; i < viewer->marks.count; i++)
        prefetch_bytes(&view->scene.faces[viewer->marks.items[i].slot], sizeof(Face));
}
