/* xml.c: TMX, TSX and TX files to nodes. */
#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "content/maps/tiled/node.h"

enum { MOST_IN_A_TAG = 1000 };

typedef struct {
    Trees *trees;
    const char *file;
    XML_Parser parser;
    int lines_skipped;
    Node *root, *open;
    Text text;
    int depth;
    int tile_depth; /* Above 0 within a <tile> of layer data, which gets no node. */
    bool refused;
} XmlReader;

static int line_now(const XmlReader *reader)
{
    return (int)XML_GetCurrentLineNumber(reader->parser) + reader->lines_skipped;
}

static void refuse(XmlReader *reader)
{
    reader->refused = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static bool holds_tiles(const Node *node)
{
    return node_is(node, "data") || node_is(node, "chunk");
}

static void add_tile(XmlReader *reader, const char **attributes)
{
    const char *gid = "0";
    for (; *attributes; attributes += 2) {
        if (strcasecmp(attributes[0], "gid") == 0)
            gid = attributes[1];
    }
    text_add_bytes(&reader->text, gid, strlen(gid));
    text_add_bytes(&reader->text, ",", 1);
}

static void add_element(XmlReader *reader, const char *tag, const char **attributes)
{
    reader->open = node_add(reader->trees, reader->open, tag, reader->file, line_now(reader));
    if (!reader->root)
        reader->root = reader->open;
    for (; *attributes; attributes += 2)
        node_set(reader->trees, reader->open, attributes[0], attributes[1]);
    text_clear(&reader->text);
}

static void on_start(void *context, const char *tag, const char **attributes)
{
    XmlReader *reader = context;
    if (!reader->tile_depth && !(holds_tiles(reader->open) && strcasecmp(tag, "tile") == 0))
        add_element(reader, tag, attributes);
    else if (reader->tile_depth++ == 0)
        add_tile(reader, attributes);
    if (!node_fits(reader->trees, ++reader->depth, reader->file, line_now(reader)))
        refuse(reader);
}

static void on_end(void *context, const char *tag)
{
    (void)tag;
    XmlReader *reader = context;
    if (reader->refused)
        return;
    reader->depth--;
    if (reader->tile_depth) {
        reader->tile_depth--;
        return;
    }
    if (reader->text.length && !reader->open->first)
        reader->open->text = arena_copy_text(&reader->trees->arena, text_get(&reader->text));
    text_clear(&reader->text);
    reader->open = reader->open->parent;
}

static void on_text(void *context, const char *text, int length)
{
    XmlReader *reader = context;
    text_add_bytes(&reader->text, text, (size_t)length);
}

/* Early versions of Tiled name an outside DTD, which expat never fetches. Only declarations
 * within the file can define entities, and so make a small file expand without bound. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_declarations)
{
    (void)name, (void)system, (void)public;
    XmlReader *reader = context;
    if (!has_declarations)
        return;
    problems_error(reader->trees->problems, reader->file, line_now(reader),
                   "a DOCTYPE that declares entities is not allowed; remove it");
    refuse(reader);
}

static void report(const XmlReader *reader, const Source *source)
{
    enum XML_Error code = XML_GetErrorCode(reader->parser);
    bool ended = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
                 code == XML_ERROR_PARTIAL_CHAR;
    const char *cause = ended ? "the file is cut short" : XML_ErrorString(code);
    node_report_syntax(
        reader->trees, source, reader->file, line_now(reader),
        arena_format(&reader->trees->arena, "bad XML at column %lu: %s%s",
                     (unsigned long)XML_GetCurrentColumnNumber(reader->parser) + 1, cause,
                     code == XML_ERROR_UNKNOWN_ENCODING ? "; save it as UTF-8" : ""));
}

/* Expat gathers all of a tag's attributes before it tells of any, so they are counted first. */
static const char *find_crowded_tag(const char *text)
{
    for (const char *tag = text; (tag = strchr(tag, '<')); tag++) {
        uint32_t count = 0;
        char quote = 0;
        for (const char *at = tag + 1; tag[1] != '!' && *at && *at != '<'; at++) {
            if (quote)
                quote = (char)(*at == quote ? 0 : quote);
            else if (*at == '"' || *at == '\'')
                quote = *at;
            else if (*at == '>')
                break;
            else if (*at == '=' && ++count > MOST_IN_A_TAG)
                return tag;
        }
    }
    return NULL;
}

Node *node_from_xml(Trees *trees, const Source *source, const char *file)
{
    XmlReader reader = {.trees = trees, .file = file};
    const char *text = text_get(&source->text);
    const char *crowded = find_crowded_tag(text);
    if (crowded) {
        problems_error(trees->problems, file, encoding_line_of(text, crowded),
                       "this element has more than %d attributes", MOST_IN_A_TAG);
        return NULL;
    }
    /* Expat allows nothing before the declaration. */
    for (; *text && strchr(" \t\r\n", *text); text++)
        reader.lines_skipped += *text == '\n';
    reader.parser = XML_ParserCreate(source->is_utf8 ? "UTF-8" : NULL);
    if (!reader.parser)
        abort(); /* Out of memory, as in memory_new. */
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    bool fine = XML_Parse(reader.parser, text, (int)strlen(text), XML_TRUE) == XML_STATUS_OK;
    if (!fine && !reader.refused)
        report(&reader, source);
    XML_ParserFree(reader.parser);
    text_free(&reader.text);
    return fine ? reader.root : NULL;
}
