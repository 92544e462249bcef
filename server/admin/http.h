/* http.h: a request and its answer, as a route sees them. Each connection has a thread of its own,
 * so a route may wait, and must share nothing with other routes that is not locked. */
#pragma once
#include <jansson.h>
#include <sys/types.h>

#include "admin/board.h"

enum {
    HTTP_OK = 200,
    HTTP_ACCEPTED = 202,
    HTTP_BAD_REQUEST = 400,
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_METHOD_NOT_ALLOWED = 405,
    HTTP_CONFLICT = 409,
    HTTP_TOO_LARGE = 413,
    HTTP_MISDIRECTED = 421,
    HTTP_UNPROCESSABLE = 422,
    HTTP_IN_PART = 502,
    HTTP_UNAVAILABLE = 503,
    HTTP_OUTCOME_UNKNOWN = 504,
};

typedef struct {
    Admin *admin;
    struct MHD_Connection *connection;
    const char *method; /* HEAD counts as GET. */
    const char *peer;   /* The client's IP address. */
    const char *path;   /* As it was sent. */
    const Text *sent_body;
    Posting posting;
    const FleetView *fleet;
    const char *world_name;   /* The one that the path names, if it names one. */
    const PostedWorld *world; /* That one. NULL too if only other processes list it. */
    const char *part;         /* What the path has for the route's `*`. It is printable. */
    json_t *body;             /* An object, which is empty if none was sent. */
    Arena arena;              /* It lasts until the route returns. */
} Request;

/* Sets `posting`, `fleet` and `world` to the latest, in place of any that it has. */
void request_look(Request *request);
/* Adds its path and its query, fit for a URL. */
void request_add_target(const Request *request, Text *target);
/* Percent-encodes all but letters, digits, `-._~` and `spared`. */
void text_add_escaped(Text *text, const char *part, const char *spared);

/* NULL when there is none. A header may hold any bytes; a value of the query is printable. */
const char *request_header(const Request *request, const char *name);
const char *request_query(Request *request, const char *name);
/* NULL if there is none, or `name` is. */
const PostedWorld *request_find_world(const Request *request, const char *name);
/* Whether every name and value of the query is printable. */
bool request_query_is_text(Request *request);
/* Undoes percent-encoding. NULL unless the result is printable. */
const char *request_decode(Request *request, const char *bytes, size_t size);

/* A body that is made while it is sent. */
typedef struct {
    /* It may wait, but not past the Admin's end. It returns how many bytes it gave, or -1 at the
     * end. A client that has gone is noticed only on a write. */
    ssize_t (*read)(void *source, char *into, size_t most);
    void (*close)(void *source);
    void *source;
} Stream;

typedef struct {
    unsigned status;
    const char *type; /* NULL for JSON. It must outlast the answer. */
    Text body;
    Stream stream;  /* In place of the body, if it has a `read`. */
    char allow[40]; /* With a 405. */
} Answer;

/* These two release the value. */
Answer answer_json(unsigned status, json_t *value);
void text_add_json(Text *text, json_t *value);
/* {"error": the message} */
Answer answer_error(unsigned status, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* A 404, or a 503 before the first tick has said which worlds there are. */
Answer answer_unknown_world(const Request *request);
/* The 503 for the request's world, when it is not being served here. */
Answer answer_unserved(const PostedWorld *world);

/* A table of these ends with a zeroed one. */
typedef struct {
    const char *method;
    const char *path; /* A part may be `WORLD`, for a world's name, and one `*`, for anything. */
    Answer (*answer)(Request *request);
    bool open; /* It tells nothing of the game, so it needs no token and any site may link to it. */
} AdminRoute;
