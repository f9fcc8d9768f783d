// The upper level of a back end: it selects kernels for a graph, and later launches them.
#ifndef TN_BACKEND_BACKEND_H
#define TN_BACKEND_BACKEND_H

#include "backend/selection.h"
#include "ir/target.h"
#include "tenon/builder.h"
#include "tenon/device.h"
#include "tenon/environment.h"

// Aligned to 16 bytes, and alive as long as the engine.
typedef struct tn_blob {
    const void *data;
    size_t size;
} tn_blob;

// A layer as a plan holds it.
typedef struct tn_kernel_layer {
    const char *name, *kernel;
    tn_blob config;
    size_t operand_count, param_count;
} tn_kernel_layer;

// The parts of a program that its back end wrote.
typedef struct tn_program_parts {
    const tn_kernel_layer *layers;
    size_t layer_count;
    const tn_blob *blobs;
    size_t blob_count;
} tn_program_parts;

// A layer with its shapes and addresses settled. One that would write nothing is not launched.
typedef struct tn_launch {
    size_t layer;              // in tn_program_parts.layers
    const tn_tensor *operands; // in device memory; weights and scratch are UINT8 vectors
    const tn_scalar *params;

    // The earlier launches of its list that must finish first, because they write what it reads or
    // use what it writes. None is implied by another. Only for a back end that `runs_branches`.
    const size_t *awaited;
    size_t awaited_count;
} tn_launch;

// One engine's loaded kernels; contexts on many threads share it.
typedef struct tn_executable tn_executable;

// Launches made ready to run for one set of shapes; it belongs to one context.
typedef struct tn_launch_list tn_launch_list;

typedef struct tn_backend_calls {
    const char *name;
    bool runs_branches; // independent launches may run at once

    // Each fills in the back end's own fields, and leaves the others. The second, which may be
    // null, is for what only a build needs, since a compiler is slow to load.
    void (*probe)(tn_environment *environment);
    void (*probe_compiler)(tn_environment *environment);

    // A new handle each time. TN_UNAVAILABLE, saying what is missing, if there is no such device.
    // A `thread_count` of 0 is one thread for each core.
    tn_status (*open)(int index, int thread_count, tn_native_device **out);

    // Fills in all but `backend` and `index`.
    tn_status (*describe)(tn_native_device *device, tn_device_properties *properties);

    // Why products will not be computed in this precision, and what happens instead; null if they
    // will. `device` is as in tn_selection.
    const char *(*lacks)(const tn_native_device *device, const tn_select_options *options,
                         tn_precision precision);

    tn_target (*target)(const tn_select_options *options);
    tn_status (*select)(tn_selection *selection);

    // Borrows `parts`. TN_UNAVAILABLE if they were built for another machine, and can be rebuilt.
    tn_status (*load)(tn_native_device *device, const tn_program_parts *parts, const tn_log *log,
                      tn_executable **out);
    void (*unload)(tn_executable *executable);

    // Borrows `launches`. The engine may later change the addresses of their operands, though not
    // while work is queued on a device that shares host memory, and then calls `rebind`.
    tn_status (*prepare)(tn_executable *executable, const tn_launch *launches, size_t count,
                         tn_launch_list **out);
    tn_status (*rebind)(tn_launch_list *list);
    void (*discard)(tn_launch_list *list);

    // Queue the whole list, as fast as it can go; or one launch, overlapping with no other.
    tn_status (*run)(tn_launch_list *list, tn_native_stream *stream);
    tn_status (*run_one)(tn_launch_list *list, size_t launch, tn_native_stream *stream);

    // Reports, once, an index out of range that a finished launch of the list met, naming its
    // layer.
    tn_status (*take_fault)(tn_launch_list *list);
} tn_backend_calls;

extern const tn_backend_calls tn_cpu_backend, tn_cuda_backend;

#endif
