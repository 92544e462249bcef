/* connection.h: a link's connection to one node. A failure of either connection closes both. */
#pragma once
#include "store/link.h"

/* Connects, signs in and learns of the cluster, if there is one. */
bool connection_open(Link *link, Connection *connection, RedisNode node);
void connection_close(Connection *connection);
/* Asks the node for the cluster's other nodes. False if the link has failed. */
bool connection_learn(Link *link, Connection *connection);
/* From now on replies may take this much longer than the link's time-out. */
void connection_allow(const Link *link, Connection *connection, uint32_t extra_ms);

/* NULL if it is closed or fails. Error replies are returned. */
redisReply *connection_exchange(Link *link, Connection *connection, const Request *request);
redisReply *connection_ask(Link *link, Connection *connection, const char *const *words);

/* Both set the link's error, and the second closes the link. */
void connection_explain(Link *link, const Connection *connection, const char *cause);
void connection_fail(Link *link, const Connection *connection, const char *cause);

/* Accepts NULL. */
bool reply_is_error(const redisReply *reply, const char *start);

/* How long a reply may take, with no extra time. */
uint32_t connection_usual_ms(const Link *link);
