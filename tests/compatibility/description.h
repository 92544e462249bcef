/* description.h: what a config folder means, as lines that do not depend on how it is held. */
#pragma once
#include "base/text.h"

/* The first line is empty, so that each stands between line feeds. Fails the test if the config
 * does not load. */
Text describe_config(const char *path);
