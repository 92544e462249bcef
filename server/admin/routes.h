/* routes.h: what the admin port answers. It knows nothing of sockets. */
#pragma once
#include "admin/board.h"

/* The body is always JSON. The caller frees it. */
typedef struct {
    unsigned status;
    Text body;
} Answer;

#define ROUTES_ALLOWED_METHODS "GET, HEAD"

Answer routes_answer(Board *board, const char *method, const char *path);
