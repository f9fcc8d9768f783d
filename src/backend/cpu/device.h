// The CPU as a device: host memory, and the thread pool that all of its engines share.
#ifndef TN_CPU_DEVICE_H
#define TN_CPU_DEVICE_H

#include "backend/cpu/machine.h"
#include "backend/cpu/pool.h"
#include "backend/device.h"

typedef struct tn_cpu_device {
    tn_native_device native;
    tn_cpu_machine machine;
    tn_cpu_pool *pool;
} tn_cpu_device;

tn_status tn_cpu_device_open(int index, int thread_count, tn_native_device **out);

#endif
