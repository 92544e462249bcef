/* conversation.h: the packets that passed between the client library and a server, in their order.
 * conversation.txt has a line for each: `client` or `server`, the channel, and the bytes in hex.
 * They are ENet's packets and not its datagrams, whose sequence numbers fit only one connection. */
#pragma once
#include "fixture.h"

/* Plays the script against the fixture's server, and writes the file. */
void conversation_capture(Fixture *fixture);
/* Sends the client's half to the fixture's server, and checks each outcome. */
void conversation_play_to_server(Fixture *fixture);
/* Sends the server's half to the client library, and checks its mirror. */
void conversation_play_to_client(Fixture *fixture);
