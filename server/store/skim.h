/* skim.h: reads a record that is exactly as record.c writes it, and that holds only what the config
 * knows, without building a JSON tree. Nearly every record is, and a tree costs ten times as much.
 *
 * False says nothing of the record, only that the JSON parser must judge it. True gives what the
 * parser would have given. */
#pragma once
#include "store/record.h"

bool skim_corpse(const RecordReader *reader, const char *text, size_t size, SavedCorpse *corpse);
bool skim_character(const RecordReader *reader, const char *text, size_t size,
                    SavedCharacter *character);
