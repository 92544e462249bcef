/* form.h: a table of the keys that a mapping may hold, from which it is read into a struct.
 * A dotted name is written nested in YAML, or with its dots. */
#pragma once
#include "content/yaml/read.h"

/* The comments give the type of the struct's member. */
typedef enum {
    FIELD_TEXT,         /* const char * */
    FIELD_NAME,         /* const char * */
    FIELD_PATH,         /* const char * */
    FIELD_ADDRESS,      /* const char *: HOST:PORT. It may be empty when `least` is 0. */
    FIELD_FLAG,         /* bool */
    FIELD_WHOLE,        /* uint32_t */
    FIELD_NUMBER,       /* Fix, as are `least` and `most` */
    FIELD_MILLISECONDS, /* uint32_t. It is written in seconds, and its limits are Fix seconds. */
    FIELD_SEED,         /* uint64_t */
    FIELD_CHOICE,       /* An enum: the index among `choices`. */
    FIELD_YAML,         /* const Yaml *, for the caller to read. */
} FieldType;

typedef struct {
    const char *name;
    FieldType type;
    size_t offset;
    const char *usual; /* The default as it would be written, or NULL to leave the member alone. */
    int64_t least, most;
    const char *about;          /* It ends with "Required." when the key is. */
    const char *const *choices; /* They end with NULL. */
    const char *shape; /* What a FIELD_YAML holds, in the notation of content/kit/shapes.h. */
} Field;

/* A row with limits, one of FIELD_CHOICE, and one of FIELD_YAML. */
#define FIELD(name, type, owner, member, usual, least, most, about)                                \
    {                                                                                              \
        name, FIELD_##type, offsetof(owner, member), usual, least, most, about, NULL, NULL         \
    }
#define CHOICE(name, owner, member, usual, choices, about)                                         \
    {                                                                                              \
        name, FIELD_CHOICE, offsetof(owner, member), usual, 0, 0, about, choices, NULL             \
    }
#define PART(name, owner, member, shape, about)                                                    \
    {                                                                                              \
        name, FIELD_YAML, offsetof(owner, member), NULL, 0, 0, about, NULL, shape                  \
    }

typedef struct {
    const char *what; /* For "unknown setting" or "unknown key". */
    const Field *fields;
    uint32_t count;
} Form;

#define FORM(what, fields)                                                                         \
    {                                                                                              \
        what, fields, COUNT_OF(fields)                                                             \
    }

/* Gives `into` the form's defaults and then the values of `map`, which may be NULL. Texts belong
 * to the tree or the arena. It reports every mistake, and returns false if there was one. */
bool form_read(const Form *form, const Yaml *map, void *into, Arena *arena, Problems *problems);

/* The same in steps, for callers that add keys of their own or values from elsewhere. */
typedef struct {
    const char *name;
    const Yaml *value; /* NULL when it is not given. Its key is the whole dotted name. */
} Answer;

typedef ARRAY(Answer) Answers;

/* One unanswered entry for each field, in order. Free its `items`. */
Answers form_ask(const Form *form);
void answers_gather(Answers *answers, const Yaml *map, const char *what, Arena *arena,
                    Problems *problems);
void form_store(const Form *form, const Answers *answers, void *into, Arena *arena,
                Problems *problems);
