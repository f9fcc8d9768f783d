// A job that an exchange waits for.
#ifndef TENON_SERVER_ROUTES_ERRAND_H
#define TENON_SERVER_ROUTES_ERRAND_H

#include "server/http/exchange.h"

typedef struct srv_errand {
    srv_job job;
    srv_exchange *exchange;
    srv_step *then; // if the job succeeds; it begins on the exchange's loop
} srv_errand;

// Has the exchange's version run the job. The errand must be at the start of the exchange's work.
tn_status srv_run_errand(srv_exchange *exchange, srv_step *then);

// Counts a request that fails before it has a job, and passes the status on.
tn_status srv_count_failure(srv_exchange *exchange, tn_status status);

#endif
