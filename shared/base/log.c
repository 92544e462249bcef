#include "base/log.h"

#include <time.h>

#include "base/text.h"

void log_write(const Log *log, LogLevel level, const char *format, ...)
{
    static const char *const names[] = {"debug", "info", "warning", "error"};
    if (!log || level < log->least)
        return;

    struct timespec now;
    struct tm parts;
    char date[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &parts));

    Text line = {0};
    text_add(&line, "%s.%03ldZ %s ", date, now.tv_nsec / 1000000, names[level]);
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&line, format, arguments);
    va_end(arguments);
    for (uint32_t i = 0; i < line.length; i++)
        if ((unsigned char)line.bytes[i] < ' ' || line.bytes[i] == 0x7f)
            line.bytes[i] = '?';
    fprintf(log->out, "%s\n", text_get(&line));
    fflush(log->out);
    text_free(&line);
}
