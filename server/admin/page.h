/* page.h: the inspector's files. The build turns the folder page/ into `page_routes`. */
#pragma once
#include "admin/http.h"

/* A copy of the bytes, of the type that the name's ending tells. */
Answer page_answer(const char *name, const void *bytes, size_t size);
