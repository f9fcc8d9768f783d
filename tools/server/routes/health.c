// Each of these answers 200 for yes and 400 for no.
#include "server/routes/routes.h"

// Only a new process gets such a GPU back, so this is what tells an orchestrator to make one.
static tn_status check_devices(srv_registry *registry) {
    const srv_versions held = srv_registry_hold_all(registry, NULL);
    bool is_lost = false;
    for (size_t i = 0; i < held.count; i++)
        for (size_t place = 0; place < held.items[i]->place_count; place++)
            is_lost |= tn_device_is_lost(tn_engine_device(held.items[i]->places[place].engine));
    srv_registry_let_all_go(registry, held);
    return is_lost ? SRV_INVALID("a GPU has had a fault that only a restart clears") : TN_OK;
}

tn_status srv_route_live(srv_exchange *exchange) {
    CLI_TRY(check_devices(exchange->site->registry));
    return srv_reply_json(exchange, json_pack("{sb}", "live", true));
}

tn_status srv_route_ready(srv_exchange *exchange) {
    srv_site *site = exchange->site;
    if (site->is_draining) return SRV_INVALID("the server is stopping");
    CLI_TRY(check_devices(site->registry));
    if (site->options->is_strictly_ready && srv_registry_has_failures(site->registry))
        return SRV_INVALID("a model failed to load; /v2/repository/index says why");
    return srv_reply_json(exchange, json_pack("{sb}", "ready", true));
}

tn_status srv_route_model_ready(srv_exchange *exchange) {
    if (srv_hold_version(exchange) != TN_OK) return TN_INVALID_ARGUMENT;
    return srv_reply_json(
        exchange, json_pack("{so sb}", "name", cli_json_text(exchange->model_name), "ready", true));
}
