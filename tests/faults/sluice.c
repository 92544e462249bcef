#include "sluice.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"
#include "support/test.h"

enum { CHUNK_BYTES = 65536, LARGE_WORDS = 10000 };

/* One connection, which its own thread owns. */
typedef struct {
    Sluice *sluice;
    int server, redis;
    bool cut; /* Under the lock. */
    char chunk[CHUNK_BYTES + 1];
} Channel;

struct Sluice {
    int listener, closing; /* The second becomes readable. */
    uint16_t port, redis_port;
    pthread_t acceptor;

    pthread_mutex_t lock; /* Guards all below. */
    pthread_cond_t changed;
    Flow flow;
    Snare snare;
    Channel *marked; /* It carries the commit that the snare is for. */
    bool caught;
    uint32_t channels, large_requests;
};

static struct sockaddr_in loopback(uint16_t port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

static Flow flow_of(Sluice *sluice)
{
    pthread_mutex_lock(&sluice->lock);
    Flow flow = sluice->flow;
    pthread_mutex_unlock(&sluice->lock);
    return flow;
}

/* False if the connection is to be cut. */
static bool pass(Channel *channel, Snare point)
{
    Sluice *sluice = channel->sluice;
    pthread_mutex_lock(&sluice->lock);
    while (sluice->marked == channel && sluice->snare == point) {
        sluice->caught = true;
        pthread_cond_wait(&sluice->changed, &sluice->lock);
    }
    bool cut = channel->cut;
    pthread_mutex_unlock(&sluice->lock);
    return !cut;
}

/* True if the chunk starts the commit that the snare is for. */
static bool inspect(Channel *channel)
{
    Sluice *sluice = channel->sluice;
    const char *chunk = channel->chunk;
    pthread_mutex_lock(&sluice->lock);
    bool marks = sluice->snare && !sluice->marked && strstr(chunk, "\r\nchanges\r\n") &&
                 strstr(chunk, "\r\nhunter-");
    if (marks)
        sluice->marked = channel;
    sluice->large_requests += *chunk == '*' && strtol(chunk + 1, NULL, 10) >= LARGE_WORDS;
    pthread_mutex_unlock(&sluice->lock);
    return marks;
}

static bool send_all(int to, const char *bytes, size_t size)
{
    return send(to, bytes, size, MSG_NOSIGNAL) == (ssize_t)size;
}

static bool forward_request(Channel *channel, size_t size)
{
    channel->chunk[size] = '\0';
    uint32_t bytes_a_ms = flow_of(channel->sluice).bytes_a_ms;
    if (bytes_a_ms)
        usleep((useconds_t)(size * 1000 / bytes_a_ms));
    if (!inspect(channel))
        return send_all(channel->redis, channel->chunk, size);
    size_t half = size / 2;
    return pass(channel, SNARE_SENT) && send_all(channel->redis, channel->chunk, half) &&
           pass(channel, SNARE_TORN) &&
           send_all(channel->redis, channel->chunk + half, size - half);
}

static bool forward_reply(Channel *channel)
{
    ssize_t size = read(channel->redis, channel->chunk, CHUNK_BYTES);
    if (size <= 0 || !pass(channel, SNARE_RUN))
        return false;
    uint32_t delay_ms = flow_of(channel->sluice).reply_delay_ms;
    if (delay_ms)
        usleep(delay_ms * 1000);
    return send_all(channel->server, channel->chunk, (size_t)size);
}

/* What a server sent before it hung up still reaches Redis, as it would over a network. */
static void relay(Channel *channel)
{
    struct pollfd watched[] = {{.fd = channel->server, .events = POLLIN},
                               {.fd = channel->redis, .events = POLLIN},
                               {.fd = channel->sluice->closing, .events = POLLIN}};
    while (poll(watched, COUNT_OF(watched), -1) > 0 && !watched[2].revents) {
        if (watched[1].revents && !forward_reply(channel))
            return;
        if (!watched[0].revents)
            continue;
        ssize_t size = read(channel->server, channel->chunk, CHUNK_BYTES);
        if (size <= 0) {
            shutdown(channel->redis, SHUT_WR);
            watched[0].fd = -1;
        } else if (!forward_request(channel, (size_t)size)) {
            return;
        }
    }
}

static void *run_channel(void *argument)
{
    Channel *channel = argument;
    Sluice *sluice = channel->sluice;
    struct sockaddr_in address = loopback(sluice->redis_port);
    channel->redis = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(channel->redis, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(channel->server, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (!flow_of(sluice).shut &&
        connect(channel->redis, (struct sockaddr *)&address, sizeof address) == 0)
        relay(channel);
    close(channel->server);
    close(channel->redis);

    pthread_mutex_lock(&sluice->lock);
    if (sluice->marked == channel)
        sluice->marked = NULL;
    free(channel);
    sluice->channels--;
    pthread_cond_broadcast(&sluice->changed);
    pthread_mutex_unlock(&sluice->lock);
    return NULL;
}

static void *accept_all(void *argument)
{
    Sluice *sluice = argument;
    for (int server; (server = accept4(sluice->listener, NULL, NULL, SOCK_CLOEXEC)) >= 0;) {
        Channel *channel = NEW(Channel, 1);
        channel->sluice = sluice;
        channel->server = server;
        pthread_mutex_lock(&sluice->lock);
        sluice->channels++;
        pthread_mutex_unlock(&sluice->lock);
        pthread_t thread;
        if (pthread_create(&thread, NULL, run_channel, channel) != 0)
            abort();
        pthread_detach(thread);
    }
    return NULL;
}

Sluice *sluice_open(uint16_t redis_port)
{
    Sluice *sluice = NEW(Sluice, 1);
    *sluice = (Sluice){.listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0),
                       .closing = eventfd(0, EFD_CLOEXEC),
                       .redis_port = redis_port};
    pthread_mutex_init(&sluice->lock, NULL);
    pthread_cond_init(&sluice->changed, NULL);
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    assert_int_equal(bind(sluice->listener, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(sluice->listener, (struct sockaddr *)&address, &size), 0);
    assert_int_equal(listen(sluice->listener, SOMAXCONN), 0);
    sluice->port = ntohs(address.sin_port);
    assert_int_equal(pthread_create(&sluice->acceptor, NULL, accept_all, sluice), 0);
    return sluice;
}

void sluice_close(Sluice *sluice)
{
    if (!sluice)
        return;
    shutdown(sluice->listener, SHUT_RDWR);
    pthread_join(sluice->acceptor, NULL);
    eventfd_write(sluice->closing, 1);
    sluice_cut(sluice);
    pthread_mutex_lock(&sluice->lock);
    while (sluice->channels)
        pthread_cond_wait(&sluice->changed, &sluice->lock);
    pthread_mutex_unlock(&sluice->lock);
    close(sluice->listener);
    close(sluice->closing);
    pthread_cond_destroy(&sluice->changed);
    pthread_mutex_destroy(&sluice->lock);
    free(sluice);
}

uint16_t sluice_port(const Sluice *sluice)
{
    return sluice->port;
}

void sluice_set_flow(Sluice *sluice, Flow flow)
{
    pthread_mutex_lock(&sluice->lock);
    sluice->flow = flow;
    pthread_mutex_unlock(&sluice->lock);
}

static void move_snare(Sluice *sluice, Snare snare, bool cut)
{
    pthread_mutex_lock(&sluice->lock);
    if (sluice->marked)
        sluice->marked->cut = cut;
    if (!snare)
        sluice->marked = NULL;
    sluice->snare = snare;
    sluice->caught = false;
    pthread_cond_broadcast(&sluice->changed);
    pthread_mutex_unlock(&sluice->lock);
}

void sluice_set_snare(Sluice *sluice, Snare snare)
{
    move_snare(sluice, snare, false);
}

void sluice_release(Sluice *sluice)
{
    move_snare(sluice, SNARE_NONE, false);
}

void sluice_cut(Sluice *sluice)
{
    move_snare(sluice, SNARE_NONE, true);
}

bool sluice_has_caught(Sluice *sluice)
{
    pthread_mutex_lock(&sluice->lock);
    bool caught = sluice->caught;
    pthread_mutex_unlock(&sluice->lock);
    return caught;
}

uint32_t sluice_large_requests(Sluice *sluice)
{
    pthread_mutex_lock(&sluice->lock);
    uint32_t count = sluice->large_requests;
    pthread_mutex_unlock(&sluice->lock);
    return count;
}
