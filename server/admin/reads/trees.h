/* trees.h: the nodes of a brain's trees, numbered and put into words. */
#pragma once
#include "ai/word.h"
#include "base/text.h"
#include "defs/defs.h"

typedef ARRAY(const BrainNode *) TreeNodes;

/* The states' trees in their order and then the interrupts', each parent before its children.
 * A node's index here is its id. */
TreeNodes trees_list(const Brain *brain);
void trees_free(TreeNodes *nodes);

/* The children that a node has under its parameter of that index. */
BrainNodes trees_children(const BrainNode *node, uint32_t param);

/* The word and its arguments, less its children and what is left at the default:
 * "go last_known gait run". */
void trees_add_words(Text *out, const Defs *defs, const Brain *brain, const BrainNode *node);
void trees_add_number(Text *out, const Defs *defs, const Brain *brain, const BrainArg *number);
