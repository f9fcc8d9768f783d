// Metrics in Prometheus' text format, under Triton's names. All of it is thread-safe.
#ifndef TENON_SERVER_PROTOCOL_METRICS_H
#define TENON_SERVER_PROTOCOL_METRICS_H

#include "server/buffer.h"
#include "server/models/registry.h"

// What comes before a metric's samples.
void srv_write_family(srv_buffer *text, const char *name, const char *type, const char *help);
void srv_write_gauge(srv_buffer *text, const char *name, const char *help, double value);

void srv_write_model_metrics(srv_buffer *text, srv_versions versions);
void srv_write_host_metrics(srv_buffer *text);

// Writes nothing without NVIDIA's driver.
void srv_write_gpu_metrics(srv_buffer *text);

#endif
