/* saving.h: writes a text as editors on other systems would save it. */
#pragma once
#include "base/text.h"
#include "support/test.h"

typedef struct {
    const char *name;
    const char *encoding; /* As iconv names it. */
    const char *mark;     /* What stands before the text, in UTF-8. */
    const char *line_end;
} Saving;

/* Each must read as the plain text does. */
enum { SAVING_COUNT = 10 };
extern const Saving savings[SAVING_COUNT];
extern const Saving saving_notepad, saving_windows_1252;

/* The caller frees it. */
Text saving_bytes(const Saving *saving, const char *text);
/* As test_write_file, but it replaces the file in one step. */
void saving_write(const Saving *saving, const char *folder, const char *name, const char *text);
