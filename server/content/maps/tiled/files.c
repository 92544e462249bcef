#include "content/maps/tiled/files.h"

#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "base/encoding.h"
#include "content/capsule.h"
#include "content/inputs.h"
#include "content/spelling.h"
#include "content/strays.h"

enum { MOST_FILES = 10000 };

static const Node *parse(Files *files, const Source *source, const char *path)
{
    const char *text = text_get(&source->text);
    char first = text[strspn(text, " \t\r\n")];
    if (first == '<')
        return node_from_xml(&files->trees, source, path);
    if (first == '{')
        return node_from_json(&files->trees, source, path);
    if (encoding_lookalike(text + strspn(text, " \t\r\n"))) {
        node_report_syntax(&files->trees, source, path, 1, "it must start with `<` or `{`");
        return NULL;
    }
    problems_error(files->trees.problems, path, 1,
                   "this is not a Tiled file, which starts with `<` (XML) or `{` (JSON)");
    return NULL;
}

/* `blamed` is the node that asked for the file. */
static const Node *expect_tag(Files *files, const Node *root, const char *tag, const Node *blamed)
{
    if (!root || node_is(root, tag))
        return root;
    if (node_is(root, "map") || node_is(root, "tileset") || node_is(root, "template"))
        NODE_ERROR(files->trees.problems, blamed, "`%s` is a Tiled %s, not a %s", root->file,
                   root->tag, tag);
    else
        NODE_ERROR(files->trees.problems, blamed, "`%s` is not a Tiled %s", root->file, tag);
    return NULL;
}

const Node *files_parse_map(Files *files, const Source *source, const char *path)
{
    const Node *root = parse(files, source, path);
    return expect_tag(files, root, "map", root);
}

static const char *resolve(Files *files, const char *holder, const char *reference)
{
    char *name = arena_copy_text(&files->trees.arena, reference);
    if (spelling_is_windows_root(name))
        return name;
    spelling_turn_backslashes(name);
    const char *slash = strrchr(holder, '/');
    if (!slash || name[0] == '/')
        return name;
    return arena_format(&files->trees.arena, "%.*s/%s", (int)(slash - holder), holder, name);
}

static const char *hint_at_file(Files *files, const char *path)
{
    if (spelling_is_windows_root(path))
        return "; it names a Windows drive, so put the file beside the map and refer to it there";
    return strays_hint(path, &files->trees.arena, files->trees.problems);
}

static const Node *read_file(Files *files, const Node *from, const char *path, const char *tag)
{
    inputs_note(files->trees.problems, path);
    Source source = {0};
    const char *why = files->bytes_read > SOURCE_MOST_BYTES
                          ? NULL
                          : capsule_source(path, &source, files->trees.problems);
    files->bytes_read += source.text.length;
    if (files->bytes_read > SOURCE_MOST_BYTES)
        why = "the map refers to more than 256 MB of files";
    const Node *root = NULL;
    if (why)
        NODE_ERROR(files->trees.problems, from, "cannot read the %s `%s`: %s%s", tag, path, why,
                   hint_at_file(files, path));
    else
        root = expect_tag(files, parse(files, &source, path), tag, from);
    text_free(&source.text);
    return root;
}

const Node *files_follow(Files *files, const Node *from, const char *reference, const char *tag)
{
    uint64_t key = digest_add(digest_add(text_key(from->file), text_key(reference)), text_key(tag));
    uint32_t index;
    if (table_get(&files->by_path, key, &index))
        return files->roots.items[index];
    if (files->roots.count == MOST_FILES) {
        problems_error(files->trees.problems, from->file, 0,
                       "the map refers to more than %d tilesets and templates", MOST_FILES);
        return NULL;
    }
    const Node *root = read_file(files, from, resolve(files, from->file, reference), tag);
    table_put(&files->by_path, key, files->roots.count);
    ARRAY_PUSH(files->roots, root);
    return root;
}

void files_free(Files *files)
{
    free((void *)files->roots.items);
    table_free(&files->by_path);
    arena_free(&files->trees.arena);
}
