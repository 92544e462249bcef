/* reference.h: the manual's page of words, made from the tables that the loader itself uses. */
#pragma once
#include "base/text.h"

/* Appends it as Markdown. */
void reference_write_vocabulary(Text *out);
