// A thread that serves many connections, and never waits for one of them or for a model.
#ifndef TENON_SERVER_HTTP_LOOP_H
#define TENON_SERVER_HTTP_LOOP_H

#include "server/http/site.h"

typedef struct srv_loop srv_loop;

// Destroy `*out` in either case.
tn_status srv_loop_start(srv_site *site, srv_loop **out);

// Gives it a socket that was just accepted.
void srv_loop_adopt(srv_loop *loop, int socket);

// Has it close its connections and end, as soon as none of them is in the middle of a request.
void srv_loop_stop(srv_loop *loop);
bool srv_loop_has_ended(const srv_loop *loop);

// Waits for its end. Other threads must be done with its exchanges. Accepts null.
void srv_loop_destroy(srv_loop *loop);

#endif
