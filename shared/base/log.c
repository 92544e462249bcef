#include "base/log.h"

#include <string.h>
#include <time.h>

#include "base/encoding.h"

static const char *const level_names[] = {"debug", "info", "warning", "error"};

/* With control characters gone, these two are all that JSON needs escaped. */
static void add_clean(Text *line, const char *text, LogFormat format)
{
    while (*text) {
        size_t size = encoding_character_size(text);
        if (format == LOG_JSON && (*text == '"' || *text == '\\'))
            text_add_bytes(line, "\\", 1);
        text_add_bytes(line, size ? text : "?", size ? size : 1);
        text += size ? size : 1;
    }
}

static void add_time(Text *line)
{
    struct timespec now;
    struct tm parts;
    char date[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &parts));
    text_add(line, "%s.%03ldZ", date, now.tv_nsec / 1000000);
}

static void add_field(Text *line, const char *name, const char *value)
{
    if (!value)
        return;
    text_add(line, ",\"%s\":\"", name);
    add_clean(line, value, LOG_JSON);
    text_add(line, "\"");
}

static void make_json(Text *line, LogLevel level, const LogFields *fields, const char *message)
{
    text_add(line, "{\"time\":\"");
    add_time(line);
    text_add(line, "\"");
    add_field(line, "level", level_names[level]);
    add_field(line, "world", fields->world);
    add_field(line, "event", fields->event);
    add_field(line, "player", fields->player);
    add_field(line, "address", fields->address);
    add_field(line, "reason", fields->reason);
    add_field(line, "message", message);
    text_add(line, "}\n");
}

static void make_text(Text *line, LogLevel level, const LogFields *fields, const char *message)
{
    add_time(line);
    text_add(line, " %s ", level_names[level]);
    if (fields->world) {
        add_clean(line, fields->world, LOG_TEXT);
        text_add(line, ": ");
    }
    add_clean(line, message, LOG_TEXT);
    text_add(line, "\n");
}

void log_about(const Log *log, LogLevel level, const LogFields *fields, const char *format, ...)
{
    if (!log || level < log->least)
        return;

    Text message = {0}, line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&message, format, arguments);
    va_end(arguments);
    (log->format == LOG_JSON ? make_json : make_text)(&line, level, fields, text_get(&message));
    if (log->take) {
        log->take(log->taker, level, &line);
    } else {
        fputs(text_get(&line), log->out);
        fflush(log->out);
    }
    text_free(&message);
    text_free(&line);
}
