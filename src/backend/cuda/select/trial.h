// Runs candidates outside any plan, at the dimensions' typical values: to time them, and to test.
#ifndef TN_CUDA_TRIAL_H
#define TN_CUDA_TRIAL_H

#include "backend/cuda/select/draft.h"

typedef struct tn_cuda_entrant {
    const tn_cuda_candidate *candidate; // compiled for the device
    bool starts_early;
} tn_cuda_entrant;

// The bytes behind an operand: for a placed value, those of its whole storage.
size_t tn_cuda_operand_size(const tn_cuda_operand *operand);

// Gives the device address of those bytes.
typedef struct tn_cuda_locator {
    void *(*locate)(void *context, const tn_cuda_candidate *candidate,
                    const tn_cuda_operand *operand);
    void *context;
} tn_cuda_locator;

// Device memory that holds small numbers of both signs, in any floating type. Zeros would run
// faster than real data does. `*out` is the caller's to release, even after a failure.
tn_status tn_cuda_allocate_noise(tn_native_device *device, size_t size, void **out);

typedef struct tn_cuda_trial tn_cuda_trial;

tn_status tn_cuda_trial_create(tn_native_device *device, const tn_cuda_compiler *compiler,
                               const tn_cuda_entrant *entrants, size_t count,
                               tn_cuda_locator locator, tn_cuda_trial **out);
void tn_cuda_trial_destroy(tn_cuda_trial *trial);

// Runs one entrant, waits for it, and reports a bad index.
tn_status tn_cuda_trial_run(tn_cuda_trial *trial, size_t entrant);

// The least of `rounds` times, in seconds, that a graph of those entrants takes, each following the
// one before.
tn_status tn_cuda_trial_time(tn_cuda_trial *trial, const size_t *order, size_t count, int rounds,
                             double *seconds);

#endif
