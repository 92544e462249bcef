/* settings_page.h: the reference of every setting, from the tables that the loader uses. */
#pragma once
#include "base/text.h"
#include "content/content.h"

/* As Markdown. It includes the settings that the game's brains declare. */
void settings_page_write(const Content *content, Text *out);
