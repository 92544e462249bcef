/* shipped.h: the shipped content, for targets whose input is something else. */
#pragma once
#include "content/content.h"

/* With the manor as its only world. It is loaded once, and never freed. */
const Content *shipped_manor(void);
