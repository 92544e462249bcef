/* diagram.h: a brain as a Mermaid diagram, in the words that its designer used. */
#pragma once
#include "base/text.h"
#include "content/content.h"

/* A state diagram, or a flowchart for a bare tree. The brain must be one of the content's, and any
 * `extra` that the content was loaded with must still be there. */
void brain_diagram(const Content *content, const Brain *brain, Text *out);
