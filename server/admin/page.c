#include "admin/page.h"

#include <string.h>

static const char *const types[][2] = {
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".svg", "image/svg+xml"},
};

Answer page_answer(const char *name, const void *bytes, size_t size)
{
    Answer answer = {.status = HTTP_OK};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(strrchr(name, '.'), types[i][0]) == 0)
            answer.type = types[i][1];
    text_add_bytes(&answer.body, bytes, size);
    return answer;
}
