/* block_reader.h: a recording's file to its records. It trusts nothing in the file, and holds no
 * more than one block and one record. */
#pragma once
#include "record/format.h"

typedef struct BlockReader BlockReader;

typedef enum {
    READ_FINE,
    READ_CUT,     /* The file ends here, and what came before is sound. */
    READ_GROWING, /* Likewise, but a server is still writing it. */
    READ_FAILED,  /* See block_reader_failure. */
} ReadResult;

/* Never NULL: a file that cannot be opened fails at the first read. */
BlockReader *block_reader_open(const char *path);
void block_reader_close(BlockReader *reader);

/* The body lasts until the next call. */
ReadResult block_reader_next(BlockReader *reader, RecordType *type, Codec *body);
const char *block_reader_failure(const BlockReader *reader);
/* How much of the file has been read. */
uint64_t block_reader_offset(const BlockReader *reader);
