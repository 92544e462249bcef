/* block_writer.h: records to the blocks of one file. Every call may wait for the disk. */
#pragma once
#include "record/folder.h"

typedef struct BlockWriter BlockWriter;

BlockWriter *block_writer_create(Folder *folder, const char *world, uint64_t unix_ms);
/* With `keep` false it deletes the file. */
void block_writer_close(BlockWriter *writer, bool keep);

void block_writer_add(BlockWriter *writer, const void *bytes, size_t size);

/* NULL, or why it has failed. It writes nothing after that. */
const char *block_writer_failure(const BlockWriter *writer);
const char *block_writer_path(const BlockWriter *writer);
uint64_t block_writer_size(const BlockWriter *writer);
