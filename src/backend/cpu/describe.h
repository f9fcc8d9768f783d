// What users are told about the processor.
#ifndef TN_CPU_DESCRIBE_H
#define TN_CPU_DESCRIBE_H

#include "backend/backend.h"

// These are the entries of tn_backend_calls.
void tn_cpu_probe(tn_environment *environment);
tn_status tn_cpu_describe(tn_native_device *device, tn_device_properties *properties);

#endif
