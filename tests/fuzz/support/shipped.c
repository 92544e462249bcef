#include "fuzz/support/shipped.h"

#include <stdlib.h>

#include "fuzz/rig/fuzz.h"

const Content *shipped_manor(void)
{
    static const Content *content;
    if (content)
        return content;
    const Override worlds = {"worlds", "manor", "the fuzz target"};
    char *path = content_shipped_path("gloam.yaml");
    Problems problems = {0};
    content = content_load(
        &(ContentOptions){.path = path, .overrides = &worlds, .override_count = 1}, &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    free(path);
    FUZZ_CHECK(content);
    return content;
}
