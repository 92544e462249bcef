/* secret.h: passwords and keys, which come from the environment or a file. They are never flags,
 * which other users can see, nor settings, which are printed and recorded. */
#pragma once
#include "base/text.h"

#define SECRET_MAX_BYTES 1000

/* Gives `value` the variable's text, or else that of the file, in UTF-8 or UTF-16, without its line
 * ending. It stays empty when there is neither; `path` may be NULL or "". False after adding the
 * cause to `error`, which never quotes the secret. */
bool secret_read(const char *variable, const char *path, Text *value, Text *error);
/* The same for a program with no settings: the file is named by the variable and "_FILE". */
bool secret_from_environment(const char *variable, Text *value, Text *error);
