/* phrase.h: words as they were written in YAML, turned into the text of a Mermaid label. */
#pragma once
#include "content/library.h"

/* What a rule, or a node by its `args`, was written as: the outermost fragment if it came of one.
 */
const Yaml *phrase_source(const Library *library, const void *part);
/* The same, with the fragments expanded. */
const Yaml *phrase_expanded(const Library *library, const void *part);

/* "detects enemy where within_grasp" */
void phrase_add(Text *out, const Yaml *value);
/* A list of conditions, one a line. */
void phrase_add_conditions(Text *out, const Yaml *when);
/* Only the word, with its first argument if that is plain: "go stroll_to". */
void phrase_add_brief(Text *out, const Yaml *value);
