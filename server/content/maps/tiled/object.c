#include "content/maps/tiled/object.h"

#include <stdlib.h>

static const Tilesets *template_tilesets(Templates *templates, Files *files, const Node *root)
{
    uint32_t index;
    if (!table_get(&templates->by_root, (uintptr_t)root, &index)) {
        Tilesets sets = {0};
        tilesets_read(&sets, files, root);
        index = templates->sets.count;
        table_put(&templates->by_root, (uintptr_t)root, index);
        ARRAY_PUSH(templates->sets, sets);
    }
    return &templates->sets.items[index];
}

static const Node *read_template(Files *files, const Node *instance)
{
    const Node *root = files_follow(files, instance, node_text(instance, "template"), "template");
    if (!root)
        return NULL;
    const Node *object = node_child(root, "object");
    if (!object) {
        NODE_ERROR(files->trees.problems, root, "the template holds no object");
    } else if (*node_text(object, "template")) {
        NODE_ERROR(files->trees.problems, object, "a template cannot refer to another template");
        return NULL;
    }
    return object;
}

bool object_read(Object *object, const Node *node, Files *files, const Tilesets *map_sets,
                 Templates *templates)
{
    Problems *problems = files->trees.problems;
    uint32_t errors = problems->errors;
    *object = (Object){.own = node};
    if (*node_text(node, "template")) {
        object->inherited = read_template(files, node);
        if (!object->inherited || !node_reuse(&files->trees, object->inherited, node))
            return false;
    }
    const Node *holder = object_holder(object, "gid");
    uint32_t gid = (uint32_t)node_whole(problems, holder, "gid", 0, 0, UINT32_MAX) & GID_MASK;
    if (gid) {
        const Tilesets *sets =
            holder == node ? map_sets : template_tilesets(templates, files, holder->parent);
        object->tile = tilesets_find(sets, gid);
        if (!object->tile.set && problems->errors == errors)
            NODE_ERROR(problems, holder, "the object's tile, %u, is in no tileset", gid);
    }
    return node_reuse(&files->trees, object->tile.node, node) && problems->errors == errors;
}

void templates_free(Templates *templates)
{
    for (uint32_t i = 0; i < templates->sets.count; i++)
        tilesets_free(&templates->sets.items[i]);
    free(templates->sets.items);
    table_free(&templates->by_root);
}

const Node *object_holder(const Object *object, const char *attribute)
{
    return *node_text(object->own, attribute) || !object->inherited ? object->own
                                                                    : object->inherited;
}

const char *object_class(const Object *object)
{
    const char *name = node_class(object->own);
    if (!*name)
        name = node_class(object->inherited);
    return *name ? name : node_class(object->tile.node);
}

const Node *object_property(const Object *object, const char *name)
{
    const Node *property = node_property(object->own, name);
    if (!property)
        property = node_property(object->inherited, name);
    return property ? property : node_property(object->tile.node, name);
}

static const Node *outline_of(const Node *object)
{
    for (const Node *child = object ? object->first : NULL; child; child = child->next) {
        if (node_is(child, "point") || node_is(child, "ellipse") || node_is(child, "polygon") ||
            node_is(child, "polyline"))
            return child;
    }
    return NULL;
}

const Node *object_outline(const Object *object)
{
    const Node *outline = outline_of(object->own);
    return outline ? outline : outline_of(object->inherited);
}
