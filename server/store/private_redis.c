#include "store/private_redis.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "store/link.h"

/* Two locks guard the folder. The server holds one, which tells a second server to go away. Redis
 * inherits the other, so that after a crash its successor waits until the old one is really dead:
 * two that shared an append-only file would lose writes. */
#define SERVER_LOCK "server.lock"
#define REDIS_LOCK "redis.lock"
#define SOCKET_NAME "redis.sock"
#define LOG_NAME "redis.log"

enum {
    SERVER_LOCK_WAIT_MS = 1000, /* A server that was killed just now may still be dying. */
    REDIS_LOCK_WAIT_MS = 30000,
    LOAD_WAIT_MS = 30000,
    STOP_WAIT_MS = 1000,
    RESTART_EVERY_MS = 1000,
    LOOK_EVERY_US = 5000,
    INHERITED_LOCK_FD = 3,
};

struct PrivateRedis {
    const Log *log;
    char *folder, *program;
    int folder_fd, server_lock;
    pid_t child; /* 0 while there is none. */
    uint64_t restart_at_ms;
    RedisUrl url;
};

/* The full path, because the child changes its folder before it runs the program. */
static char *find_program(void)
{
    const char *rest = getenv("PATH");
    char *found = NULL;
    for (rest = rest ? rest : "/usr/bin"; !found && *rest; rest += *rest == ':') {
        int length = (int)strcspn(rest, ":");
        Text path = {0};
        text_add(&path, "%.*s/redis-server", length, rest);
        if (access(text_get(&path), X_OK) == 0)
            found = realpath(text_get(&path), NULL);
        text_free(&path);
        rest += length;
    }
    return found;
}

static int open_folder(char *path)
{
    int cause = 0;
    for (char *end = path; *end && !cause;) {
        end += 1 + strcspn(end + 1, "/");
        char after = *end;
        *end = '\0';
        if (mkdir(path, 0700) != 0 && errno != EEXIST)
            cause = errno;
        *end = after;
    }
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (cause)
        errno = cause;
    return folder;
}

/* The locked file, or -1 with errno set: EWOULDBLOCK if another process has it. */
static int take_lock(const PrivateRedis *redis, const char *name, uint32_t wait_ms)
{
    int file = openat(redis->folder_fd, name, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    uint64_t deadline = clock_now_ms() + wait_ms;
    while (file >= 0 && flock(file, LOCK_EX | LOCK_NB) != 0) {
        int cause = errno;
        if (cause != EWOULDBLOCK || clock_now_ms() >= deadline) {
            close(file);
            errno = cause;
            return -1;
        }
        usleep(LOOK_EVERY_US);
    }
    return file;
}

/* The parent has threads, so only system calls are safe here. The paths are relative, so neither
 * their length nor the characters in the folder's name matter to Redis. */
static _Noreturn void become_redis(const PrivateRedis *redis, pid_t parent, int lock, int output)
{
    static const char *const argv[] = {"redis-server",
                                       "--port",
                                       "0",
                                       "--unixsocket",
                                       SOCKET_NAME,
                                       "--unixsocketperm",
                                       "700",
                                       "--save",
                                       "",
                                       "--appendonly",
                                       "yes",
                                       "--appendfsync",
                                       "always",
                                       "--auto-aof-rewrite-min-size",
                                       "16mb",
                                       "--aof-load-truncated",
                                       "yes",
                                       NULL};
    /* All that Redis has confirmed is on the disk, so there is nothing to wait for. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* Out of the terminal's reach: Ctrl-C must leave it alive for the final save. */
    setsid();
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    umask(077);
    if (getppid() == parent && fchdir(redis->folder_fd) == 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(output, STDERR_FILENO) >= 0 && dup2(lock, INHERITED_LOCK_FD) >= 0 &&
        fcntl(INHERITED_LOCK_FD, F_SETFD, 0) == 0) {
        closefrom(INHERITED_LOCK_FD + 1);
        execv(redis->program, (char *const *)argv);
    }
    _exit(127);
}

/* False with errno set. */
static bool spawn(PrivateRedis *redis, uint32_t lock_wait_ms, int log_mode)
{
    int lock = take_lock(redis, REDIS_LOCK, lock_wait_ms);
    if (lock < 0)
        return false;
    int output =
        openat(redis->folder_fd, LOG_NAME, O_WRONLY | O_CREAT | O_CLOEXEC | log_mode, 0600);
    pid_t parent = getpid();
    pid_t child = output < 0 ? -1 : fork();
    if (child == 0)
        become_redis(redis, parent, lock, output);
    int cause = errno;
    close(lock);
    if (output >= 0)
        close(output);
    errno = cause;
    redis->child = child > 0 ? child : 0;
    return child > 0;
}

static bool is_alive(PrivateRedis *redis)
{
    if (redis->child && waitpid(redis->child, NULL, WNOHANG) != 0)
        redis->child = 0;
    return redis->child != 0;
}

static void log_last_words(const PrivateRedis *redis)
{
    char tail[1024] = "";
    int file = openat(redis->folder_fd, LOG_NAME, O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        lseek(file, -(off_t)(sizeof tail - 1), SEEK_END);
        ssize_t size = read(file, tail, sizeof tail - 1);
        while (size > 0 && tail[size - 1] == '\n')
            tail[--size] = '\0';
        close(file);
    }
    const char *last = strrchr(tail, '\n');
    log_write(redis->log, LOG_ERROR, "the private Redis has stopped; %s/" LOG_NAME " ends: %s",
              redis->folder, last ? last + 1 : tail);
}

/* A load that takes longer than the wait is no failure: the stores go on trying. */
static void await_answer(PrivateRedis *redis, bool (*may_answer)(PrivateRedis *))
{
    Link link = {.url = &redis->url};
    redisReply *reply = NULL;
    uint64_t deadline = clock_now_ms() + LOAD_WAIT_MS;
    while (!reply && may_answer(redis) && clock_now_ms() < deadline) {
        usleep(LOOK_EVERY_US);
        reply = link_open(&link) ? link_call(&link, WORDS("DBSIZE")) : NULL;
    }
    freeReplyObject(reply);
    link_free(&link);
}

static bool await_load(PrivateRedis *redis)
{
    await_answer(redis, is_alive);
    if (!redis->child)
        log_last_words(redis);
    return redis->child != 0;
}

static void make_url(PrivateRedis *redis)
{
    RedisUrl *url = &redis->url;
    snprintf(url->shown, sizeof url->shown, "%s/" SOCKET_NAME, redis->folder);
    /* A socket's address is short, and the open folder is a short way to any depth. */
    if (snprintf(url->path, sizeof url->path, "%s/" SOCKET_NAME, redis->folder) >=
        (int)sizeof url->path)
        snprintf(url->path, sizeof url->path, "/proc/self/fd/%d/" SOCKET_NAME, redis->folder_fd);
}

static bool start(PrivateRedis *redis)
{
    redis->program = find_program();
    if (!redis->program) {
        log_write(redis->log, LOG_ERROR,
                  "there is no redis-server on PATH; install it (apt install redis-server), or "
                  "name a running Redis with --redis");
        return false;
    }
    redis->folder_fd = open_folder(redis->folder);
    if (redis->folder_fd >= 0)
        redis->server_lock = take_lock(redis, SERVER_LOCK, SERVER_LOCK_WAIT_MS);
    if (redis->server_lock >= 0 && spawn(redis, REDIS_LOCK_WAIT_MS, O_TRUNC)) {
        make_url(redis);
        return await_load(redis);
    }
    if (errno == EWOULDBLOCK)
        log_write(redis->log, LOG_ERROR,
                  "the data folder `%s` is in use by another %s; stop that one, or choose another "
                  "folder with --data-dir",
                  redis->folder, redis->server_lock < 0 ? "server" : "redis-server");
    else
        log_write(redis->log, LOG_ERROR, "cannot use the data folder `%s`: %s", redis->folder,
                  strerror(errno));
    return false;
}

PrivateRedis *private_redis_start(const char *folder, const Log *log)
{
    PrivateRedis *redis = NEW(PrivateRedis, 1);
    *redis = (PrivateRedis){
        .log = log, .folder = memory_copy_text(folder), .folder_fd = -1, .server_lock = -1};
    if (!start(redis)) {
        private_redis_stop(redis);
        return NULL;
    }
    log_write(log, LOG_INFO, "private Redis in %s, as process %d", folder, redis->child);
    return redis;
}

static bool has_server(PrivateRedis *redis)
{
    int file = openat(redis->folder_fd, SERVER_LOCK, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool locked = flock(file, LOCK_SH | LOCK_NB) != 0;
    close(file);
    return locked;
}

PrivateRedis *private_redis_join(const char *folder, const Log *log)
{
    PrivateRedis *redis = NEW(PrivateRedis, 1);
    *redis = (PrivateRedis){.log = log,
                            .folder = memory_copy_text(folder),
                            .folder_fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC),
                            .server_lock = -1};
    make_url(redis);
    await_answer(redis, has_server);
    if (has_server(redis))
        return redis;
    private_redis_stop(redis);
    return NULL;
}

const RedisUrl *private_redis_url(const PrivateRedis *redis)
{
    return &redis->url;
}

void private_redis_tend(PrivateRedis *redis)
{
    if (redis->child && !is_alive(redis))
        log_last_words(redis);
    if (redis->child || clock_now_ms() < redis->restart_at_ms)
        return;
    redis->restart_at_ms = clock_now_ms() + RESTART_EVERY_MS;
    if (spawn(redis, 0, O_APPEND))
        log_write(redis->log, LOG_INFO, "private Redis started again, as process %d", redis->child);
    else if (errno != EWOULDBLOCK)
        log_write(redis->log, LOG_ERROR, "cannot start the private Redis again: %s",
                  strerror(errno));
}

void private_redis_stop(PrivateRedis *redis)
{
    if (!redis)
        return;
    if (is_alive(redis))
        kill(redis->child, SIGTERM);
    for (uint64_t deadline = clock_now_ms() + STOP_WAIT_MS; is_alive(redis); usleep(LOOK_EVERY_US))
        if (clock_now_ms() >= deadline)
            kill(redis->child, SIGKILL);
    if (redis->server_lock >= 0)
        close(redis->server_lock);
    if (redis->folder_fd >= 0)
        close(redis->folder_fd);
    free(redis->folder);
    free(redis->program);
    free(redis);
}
