#include "content/kit/settings_page.h"

#include <stdlib.h>
#include <string.h>

#include "content/kit/shapes.h"
#include "content/library.h"
#include "content/maps/classes.h"

static void write_shape(Text *out, const char *shape)
{
    for (size_t length; (length = strcspn(shape, " ")); shape += length + (shape[length] == ' ')) {
        bool is_section = false;
        for (size_t i = 0; shape_section(i); i++)
            is_section |= strlen(shape_section(i)->name) == length &&
                          strncmp(shape_section(i)->name, shape, length) == 0;
        if (is_section)
            text_add(out, "[%.*s](#%.*s)", (int)length, shape, (int)length, shape);
        else
            text_add_bytes(out, shape, length);
        text_add(out, "%s", shape[length] ? " " : "");
    }
}

static void write_choices(Text *out, const char *shape)
{
    for (size_t i = 0; shape_choice(shape, i); i++)
        text_add(out, "%s`%s`", i ? ", " : "", shape_choice(shape, i));
}

static void write_values(Text *out, const Entry *entry)
{
    for (size_t i = 0; entry->choices && entry->choices[i]; i++)
        text_add(out, "%s`%s`", i ? ", " : "", entry->choices[i]);
    if (entry->bounded)
        text_add(out, "%.10g to %.10g%s", entry->least, entry->most,
                 strcmp(entry->shape, "whole") ? "" : ", whole");
    else if (entry->shape && shape_choice(entry->shape, 0))
        write_choices(out, entry->shape);
    else if (entry->shape)
        write_shape(out, entry->shape);
}

static void write_entry(Text *out, const Entry *entry)
{
    text_add(out, "| `%s` | ", entry->name);
    write_values(out, entry);
    text_add(out, " | %s | ", entry->usual ? entry->usual : "");
    bool first = true;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (entry->roles >> role & 1) {
            text_add(out, "%s%s", first ? "(" : ", ", role_name(role));
            first = false;
        }
    }
    text_add(out, "%s%s |\n", first ? "" : ") ", entry->about);
}

#define TABLE_HEAD "| Key | Takes | Default | |\n|---|---|---|---|\n"

static void write_sections(Text *out, Arena *arena)
{
    const Section *section;
    for (size_t i = 0; (section = shape_section(i)); i++) {
        text_add(out, "\n## %s\n\n%s\n\n" TABLE_HEAD, section->name, section->about);
        Entries entries = section_entries(section, arena);
        for (uint32_t j = 0; j < entries.count; j++)
            write_entry(out, &entries.items[j]);
        free(entries.items);
    }
}

static void write_brains(Text *out, const Shelf *brains, Arena *arena)
{
    text_add(out, "\n## Settings of brains\n\nA creature's kind may set those of its brain.\n");
    for (uint32_t i = 0; i < brains->all.count; i++) {
        const Brain *brain = brains->all.items[i]->made.brain;
        if (!brain || !brain->setting_count)
            continue;
        text_add(out, "\n### The brain `%s`\n\n" TABLE_HEAD, brain->name);
        for (uint32_t j = 0; j < brain->setting_count; j++) {
            Entry entry = number_entry(&brain->settings[j], arena);
            entry.roles = 0;
            write_entry(out, &entry);
        }
    }
}

static void write_classes(Text *out)
{
    text_add(out,
             "\n## Objects in Tiled\n\nEach may also have `%s`: %s\n\n"
             "| Class | Property | Default | |\n|---|---|---|---|\n",
             facing_property.name, facing_property.about);
    for (MarkerClass type = 0; type < MARKER_CLASS_COUNT; type++) {
        const ClassInfo *info = class_info(type);
        text_add(out, "| `%s` | | | %s |\n", marker_class_name(type), info->about);
        for (const ClassProperty *property = info->properties; property->name; property++)
            text_add(out, "| | `%s` | %s | %s |\n", property->name, property->usual,
                     property->about);
    }
}

static void write_plain_shapes(Text *out)
{
    text_add(out, "\n## Values\n\n`some` means one, or a list of them. The keys of a `mapping` are "
                  "names of your choice.\n\n| Value | |\n|---|---|\n");
    const PlainShape *shape;
    for (size_t i = 0; (shape = shape_plain(i)); i++) {
        text_add(out, "| %s | %s", shape->name, shape->about);
        write_choices(out, shape->name);
        if (shape->same_as && strchr(shape->same_as, ' ')) {
            text_add(out, " (");
            write_shape(out, shape->same_as);
            text_add(out, ")");
        }
        text_add(out, " |\n");
    }
}

void settings_page_write(const Content *content, Text *out)
{
    text_add(out, "# Settings\n\nEvery key of a game's files. [Content](content.md) explains how "
                  "they fit together, and\n[the vocabulary](vocabulary.md) lists the words of "
                  "brains. Distances are cells and times are seconds.\n"
                  "This page is the output of `gloam settings`.\n\n");
    for (size_t i = 0; shape_section(i); i++) {
        write_shape(out, shape_section(i)->name);
        text_add(out, ",%s", i % 4 == 3 ? "\n" : " ");
    }
    text_add(out, "[settings of brains](#settings-of-brains), "
                  "[objects in Tiled](#objects-in-tiled), [values](#values).\n");
    Arena arena = {0};
    write_sections(out, &arena);
    write_brains(out, &content->library->brains, &arena);
    write_classes(out);
    write_plain_shapes(out);
    arena_free(&arena);
}
