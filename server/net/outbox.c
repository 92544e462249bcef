/* A tick's snapshots. Those that can share a datagram with something of ENet's go through ENet, and
 * the rest go to the kernel directly, many to a system call. */
#include <errno.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "net/internal.h"

enum { BATCH_DATAGRAMS = 64 };

typedef struct {
    struct mmsghdr messages[BATCH_DATAGRAMS];
    struct iovec parts[BATCH_DATAGRAMS];
    struct sockaddr_in addresses[BATCH_DATAGRAMS];
    uint32_t count;
} Batch;

void outbox_add(Session *session)
{
    Outbox *outbox = &session->net->outbox;
    const Text *draft = &session->net->out;
    ARRAY_PUSH(outbox->letters,
               (Letter){session, session->tag, outbox->bytes.length, draft->length});
    text_add_bytes(&outbox->bytes, (char[TRANSPORT_PLAIN_HEADER_BYTES]){0},
                   TRANSPORT_PLAIN_HEADER_BYTES);
    text_add_bytes(&outbox->bytes, draft->bytes, draft->length);
}

static void send_batch(Net *net, Batch *batch)
{
    for (uint32_t at = 0; at < batch->count;) {
        int sent = sendmmsg(net_socket(net), &batch->messages[at], batch->count - at, MSG_NOSIGNAL);
        /* The first failed. It is lost, as any datagram may be, and the others still go. */
        if (sent <= 0) {
            net->stats.socket_errors += errno != EAGAIN;
            at++;
        }
        for (; sent > 0; sent--) {
            net->traffic.datagrams_out++;
            net->traffic.bytes_out += batch->messages[at++].msg_len;
        }
    }
    batch->count = 0;
}

static void add_to_batch(Net *net, Batch *batch, const ENetAddress *to, struct iovec datagram)
{
    uint32_t at = batch->count++;
    batch->addresses[at] = (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(to->port), .sin_addr.s_addr = to->host};
    batch->parts[at] = datagram;
    batch->messages[at].msg_hdr = (struct msghdr){.msg_name = &batch->addresses[at],
                                                  .msg_namelen = sizeof batch->addresses[at],
                                                  .msg_iov = &batch->parts[at],
                                                  .msg_iovlen = 1};
    if (batch->count == BATCH_DATAGRAMS)
        send_batch(net, batch);
}

void outbox_send(Net *net)
{
    Outbox *outbox = &net->outbox;
    Batch batch;
    batch.count = 0;
    for (uint32_t i = 0; i < outbox->letters.count; i++) {
        Letter letter = outbox->letters.items[i];
        Session *session = letter.session;
        /* It may have been closed since, and nothing follows that. */
        if (session->tag != letter.tag || session->state != SESSION_PLAYING)
            continue;
        uint8_t *header = (uint8_t *)outbox->bytes.bytes + letter.offset;
        if (!session->shares_datagram && transport_wrap(session->peer, letter.size, header)) {
            add_to_batch(net, &batch, &session->peer->address,
                         (struct iovec){header, TRANSPORT_PLAIN_HEADER_BYTES + letter.size});
            net->stats.snapshots++;
        } else {
            net->stats.snapshots += transport_send(
                session->peer, CHANNEL_SNAPSHOTS,
                enet_packet_create(header + TRANSPORT_PLAIN_HEADER_BYTES, letter.size, 0));
        }
    }
    send_batch(net, &batch);
    outbox->letters.count = 0;
    text_clear(&outbox->bytes);
}

void outbox_free(Outbox *outbox)
{
    free(outbox->letters.items);
    text_free(&outbox->bytes);
}
