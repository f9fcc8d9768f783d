// The models' statistics, as JSON and for Prometheus.
#include <inttypes.h>

#include "server/protocol/metrics.h"
#include "server/routes/routes.h"

tn_status srv_route_statistics(srv_exchange *exchange) {
    if (exchange->model_name) CLI_TRY(srv_hold_version(exchange));
    const srv_versions held = srv_registry_hold_all(exchange->site->registry, exchange->model_name);
    json_t *list = json_array();
    for (size_t i = 0; i < held.count; i++) {
        srv_version *version = held.items[i];
        if (exchange->version_number && exchange->version_number != version->number) continue;
        json_t *entry = json_pack("{so so}", "name", cli_json_text(version->name), "version",
                                  json_sprintf("%" PRId64, version->number));
        json_object_update_new(entry, srv_tally_json(&version->tally));
        json_array_append_new(list, entry);
    }
    srv_registry_let_all_go(exchange->site->registry, held);
    return srv_reply_json(exchange, json_pack("{so}", "model_stats", list));
}

static tn_status write_metrics(srv_exchange *exchange) {
    srv_site *site = exchange->site;
    srv_buffer *text = &exchange->reply.body;
    exchange->reply.type = "text/plain; charset=utf-8";
    const srv_versions held = srv_registry_hold_all(site->registry, NULL);
    srv_write_model_metrics(text, held);
    srv_registry_let_all_go(site->registry, held);
    srv_write_host_metrics(text);
    srv_write_gpu_metrics(text);
    srv_write_gauge(text, "tenon_connections", "Open connections", (double)site->connection_count);
    srv_write_gauge(text, "tenon_buffered_bytes", "Bytes of requests and replies in memory",
                    (double)site->buffered_bytes);
    return TN_OK;
}

// A GPU's driver may take milliseconds to answer.
tn_status srv_route_metrics(srv_exchange *exchange) {
    return srv_hand_over(exchange, exchange->site->workers, write_metrics);
}
