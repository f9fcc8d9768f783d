// A rough model of a kernel's time. It picks the candidates that are worth timing, and the one to
// use where nothing is timed. Its rates are those of an H100.
#ifndef TN_CUDA_COST_H
#define TN_CUDA_COST_H

#include "backend/cuda/select/candidate.h"

// What one block asks of its multiprocessor. Times are in cycles.
typedef struct tn_demand {
    double blocks;
    int threads, registers;
    size_t shared_bytes;

    double latency;      // in which the block only waits
    double instructions; // of all its warps
    double arithmetic;   // of the tensor cores
    double local;        // of L1 and shared memory
    double serial;       // of work that overlaps with none of the above
    double bytes;        // through L2
    double early_bytes;  // more of them, which a first block fetches before the wait
} tn_demand;

// The widest access of one thread.
enum { TN_CHUNK_BYTES = 16 };

// The round trip to L2.
enum { TN_MEMORY_LATENCY = 500 };

// The most registers that each thread may have, if that many blocks share a multiprocessor.
int tn_registers_allowed(int threads, int resident);

// The blocks to ask the compiler to fit: few enough that a low guess of registers causes no spill.
int tn_resident_with_margin(const tn_cuda_target *target, tn_demand demand);

double tn_estimate_cycles(const tn_cuda_target *target, const tn_demand *demand);

// Finds the least of the estimates that are finite, and makes it infinite. False if there is none.
bool tn_take_cheapest(double *cycles, size_t count, size_t *position);

// The length to choose tiles for. Where nothing bounds a length, its typical value is a low guess,
// and tiles that are too small cost far more than ones that are too large.
int64_t tn_planned_length(tn_dim length);

// How many candidates of one node are worth timing at the target's level.
int tn_candidate_quota(const tn_cuda_target *target);

#endif
