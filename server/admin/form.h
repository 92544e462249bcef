/* form.h: reads the body of an act, and writes the act into the log. */
#pragma once
#include "admin/http.h"

typedef struct {
    Request *request;
    Text problem; /* The first one found. Reading may go on after it. */
} Form;

/* `fields` are all that the body may have, ended by NULL. With no list, it may have any. */
Form form_open(Request *request, const char *const *fields);
#define FIELDS(...) ((const char *const[]){__VA_ARGS__, NULL})

void form_object(Form *form, const char *format, ...) __attribute__((format(printf, 2, 3)));
void form_require(Form *form, const char *field);

/* These give NULL, or `otherwise`, for a field that is missing, null or wrong. */
const char *form_text(Form *form, const char *field, size_t most_bytes);
/* The same, but "" counts as left out. */
const char *form_remark(Form *form, const char *field, size_t most_bytes);
double form_number(Form *form, const char *field, double least, double most, double otherwise);
int64_t form_whole(Form *form, const char *field, int64_t least, int64_t most, int64_t otherwise);

/* The 400 for its problem. */
Answer form_refusal(const Form *form);
/* Logs who asked for the act and how it ended, frees the form, and returns the answer. */
Answer form_close(Form *form, const char *act, Answer answer);
