/* ban_record.h: a ban as it is stored, in Redis and in a backup. */
#pragma once
#include "access/bans.h"

/* The field that it stands under, and its value. */
const char *ban_record_field(const Ban *ban, Arena *arena);
const char *ban_record_write(const Ban *ban, Arena *arena);

/* False if it bans nobody, with the cause in `problem`, which must be empty. */
bool ban_record_read(const char *field, const char *value, size_t size, Ban *ban, Text *problem);
