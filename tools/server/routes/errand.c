#include "server/routes/errand.h"

static tn_status carry_on(srv_exchange *exchange) {
    srv_errand *errand = exchange->work;
    if (errand->job.status == TN_OK) return errand->then(exchange);
    const tn_status status = cli_fail(errand->job.status, "%s", errand->job.problem);
    free(errand->job.problem);
    return status;
}

// A lane's thread does no more than this, so that it can start its next batch.
static void finish(srv_job *job) {
    srv_exchange *exchange = ((srv_errand *)job)->exchange;
    srv_hand_over(exchange, exchange->home, carry_on);
}

tn_status srv_run_errand(srv_exchange *exchange, srv_step *then) {
    srv_errand *errand = exchange->work;
    errand->exchange = exchange;
    errand->then = then;
    errand->job.is_abandoned = exchange->is_abandoned;
    errand->job.finish = finish;
    return srv_scheduler_submit(exchange->version->scheduler, &errand->job) ? SRV_PENDING
                                                                            : carry_on(exchange);
}

tn_status srv_count_failure(srv_exchange *exchange, tn_status status) {
    srv_tally_failure(&exchange->version->tally, SRV_OTHER, 0);
    return status;
}
