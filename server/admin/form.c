#include "admin/form.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "admin/fleet/relay.h"
#include "admin/internal.h"

enum { LOGGED_BODY_BYTES = 600, LOGGED_ERROR_BYTES = 200 };

void form_object(Form *form, const char *format, ...)
{
    if (form->problem.length)
        return;
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&form->problem, format, arguments);
    va_end(arguments);
}

static void check_field(Form *form, const char *name, const char *const *fields)
{
    Suggestion suggestion = {.wrong = name};
    for (const char *const *field = fields; *field; field++) {
        if (strcmp(*field, name) == 0)
            return;
        suggestion_offer(&suggestion, *field);
    }
    Text known = {0};
    for (const char *const *field = fields; *field; field++)
        text_add(&known, "%s`%s`", known.length ? ", " : "", *field);
    if (suggestion.best)
        form_object(form, "unknown field `%s`; did you mean `%s`?", name, suggestion.best);
    else
        form_object(form, "unknown field `%s`; this act takes %s", name,
                    known.length ? text_get(&known) : "none");
    text_free(&known);
}

Form form_open(Request *request, const char *const *fields)
{
    Form form = {.request = request};
    for (void *at = json_object_iter(request->body); fields && at;
         at = json_object_iter_next(request->body, at))
        check_field(&form, json_object_iter_key(at), fields);
    return form;
}

static const json_t *value_of(const Form *form, const char *field)
{
    const json_t *value = json_object_get(form->request->body, field);
    return json_is_null(value) ? NULL : value;
}

void form_require(Form *form, const char *field)
{
    if (!value_of(form, field))
        form_object(form, "`%s` is missing", field);
}

const char *form_text(Form *form, const char *field, size_t most_bytes)
{
    const json_t *value = value_of(form, field);
    size_t size = json_string_length(value);
    if (size && size <= most_bytes && text_is_printable(json_string_value(value), size))
        return json_string_value(value);
    if (value)
        form_object(form, "`%s` must be text of 1 to %zu bytes, with no control characters", field,
                    most_bytes);
    return NULL;
}

const char *form_remark(Form *form, const char *field, size_t most_bytes)
{
    const char *text = json_string_value(value_of(form, field));
    return text && !*text ? NULL : form_text(form, field, most_bytes);
}

double form_number(Form *form, const char *field, double least, double most, double otherwise)
{
    const json_t *value = value_of(form, field);
    double number = json_number_value(value);
    if (json_is_number(value) && number >= least && number <= most)
        return number;
    if (value)
        form_object(form, "`%s` must be a number from %g to %g", field, least, most);
    return otherwise;
}

/* Some languages write 3 as 3.0. */
int64_t form_whole(Form *form, const char *field, int64_t least, int64_t most, int64_t otherwise)
{
    const json_t *value = value_of(form, field);
    double number = json_number_value(value);
    if (json_is_number(value) && number >= (double)least && number <= (double)most &&
        number == (double)(int64_t)number)
        return (int64_t)number;
    if (value)
        form_object(form, "`%s` must be a whole number from %" PRId64 " to %" PRId64, field, least,
                    most);
    return otherwise;
}

Answer form_refusal(const Form *form)
{
    return answer_error(HTTP_BAD_REQUEST, "%s", text_get(&form->problem));
}

/* In ASCII, so that it can be cut anywhere. */
static void add_excerpt(Text *line, const json_t *value, int most_bytes)
{
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_ENCODE_ANY |
                                       JSON_REAL_PRECISION(10));
    if (text)
        text_add(line, " %.*s%s", most_bytes, text, strlen(text) > (size_t)most_bytes ? "..." : "");
    free(text);
}

static void add_text_excerpt(Text *line, const char *label, const char *text)
{
    json_t *value = text ? json_string(text) : NULL;
    text_add(line, "%s", value ? label : "");
    add_excerpt(line, value, LOGGED_ERROR_BYTES);
    json_decref(value);
}

Answer form_close(Form *form, const char *act, Answer answer)
{
    const Request *request = form->request;
    Text line = {0};
    text_add(&line, "%s", act);
    add_text_excerpt(&line, "", request->part);
    if (json_object_size(request->body))
        add_excerpt(&line, request->body, LOGGED_BODY_BYTES);
    add_text_excerpt(&line, " key", request_header(request, "Idempotency-Key"));
    text_add(&line, " by ");
    relay_add_caller(request, &line);
    text_add(&line, ": %u", answer.status);

    json_t *told = json_loadb(answer.body.bytes, answer.body.length, 0, NULL);
    add_excerpt(&line, json_object_get(told, "error"), LOGGED_ERROR_BYTES);
    if (json_is_true(json_object_get(told, "repeated")))
        text_add(&line, ", a repeat");
    json_decref(told);

    log_world(request->admin->log, LOG_INFO, request->world_name, "audit: %s", text_get(&line));
    text_free(&line);
    text_free(&form->problem);
    return answer;
}
