#include "play/identity.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

enum { SECRET_LEAST_BYTES = 16, SECRET_MOST_BYTES = 64 };

/* Empty when the user has no home. */
static Text path_of(const char *name)
{
    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    Text path = {0};
    if (config && config[0] == '/')
        text_add(&path, "%s/gloam/%s", config, name);
    else if (home && home[0])
        text_add(&path, "%s/.config/gloam/%s", home, name);
    return path;
}

static bool read_line(const char *path, Words *line)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    *line = (Words){0};
    size_t size = fread(line->text, 1, sizeof line->text - 1, file);
    fclose(file);
    line->text[size] = 0;
    line->text[strcspn(line->text, "\r\n")] = 0;
    return true;
}

/* The file appears whole or not at all, for its owner alone. `place` is link, which keeps a file
 * that is already there, or rename, which replaces it. */
static bool write_line(const char *path, const char *line, int (*place)(const char *, const char *))
{
    Text draft = {0};
    text_add(&draft, "%s.XXXXXX", path);
    for (char *slash = draft.bytes; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        mkdir(draft.bytes, 0700);
    }
    int file = mkstemp(draft.bytes);
    bool written = file >= 0 && dprintf(file, "%s\n", line) > 0 && fsync(file) == 0 &&
                   (place(draft.bytes, path) == 0 || errno == EEXIST);
    int cause = errno;
    if (file >= 0) {
        close(file);
        unlink(draft.bytes);
    }
    text_free(&draft);
    errno = cause;
    return written;
}

static Words secret_file_name(const char *server)
{
    Words host = words_of("%.*s", (int)strcspn(server, ":,"), server);
    for (char *at = host.text; *at; at++)
        *at = (char)(isalnum((unsigned char)*at) || *at == '.' || *at == '-'
                         ? tolower((unsigned char)*at)
                         : '_');
    return words_of("secret-%s", strcmp(host.text, "localhost") == 0 ? "127.0.0.1" : host.text);
}

static bool read_or_make(const char *path, Words *secret)
{
    char fresh[GLOAM_SECRET_SIZE];
    return read_line(path, secret) || (errno == ENOENT && gloam_secret_make(fresh) &&
                                       write_line(path, fresh, link) && read_line(path, secret));
}

static bool is_fit(const Words *secret)
{
    size_t size = strlen(secret->text);
    return size >= SECRET_LEAST_BYTES && size <= SECRET_MOST_BYTES;
}

static bool read_secret(const char *path, Words *secret)
{
    if (!read_or_make(path, secret)) {
        fprintf(stderr, "gloam-play: cannot keep a secret in %s: %s. --guest needs none.\n", path,
                strerror(errno));
        return false;
    }
    if (is_fit(secret))
        return true;
    fprintf(stderr,
            "gloam-play: %s should hold a secret of %d to %d bytes. Restore it, or remove it and "
            "choose a new name.\n",
            path, SECRET_LEAST_BYTES, SECRET_MOST_BYTES);
    return false;
}

bool identity_secret(const char *server, Words *secret)
{
    Text path = path_of(secret_file_name(server).text);
    if (!path.length)
        fputs("gloam-play: set HOME or XDG_CONFIG_HOME, where your name's secret is kept, or pass "
              "--guest\n",
              stderr);
    bool found = path.length && read_secret(text_get(&path), secret);
    text_free(&path);
    return found;
}

bool identity_guest_secret(const char *server, Words *secret)
{
    Text path = path_of(words_of("guest-%s", secret_file_name(server).text).text);
    bool found = path.length && read_or_make(text_get(&path), secret) && is_fit(secret);
    text_free(&path);
    return found;
}

Words identity_name(void)
{
    Text path = path_of("name");
    const char *login = getenv("USER");
    Words name;
    if (!read_line(text_get(&path), &name))
        name = words_of("%s", login ? login : "");
    text_free(&path);
    return name;
}

void identity_remember(const char *name)
{
    Text path = path_of("name");
    if (path.length && !write_line(text_get(&path), name, rename))
        fprintf(stderr, "gloam-play: cannot note the name in %s: %s\n", text_get(&path),
                strerror(errno));
    text_free(&path);
}
