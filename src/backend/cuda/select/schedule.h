// The ways to tile a product, and their ranking. kernels/product_tile.cuh has the terms.
#ifndef TN_CUDA_SCHEDULE_H
#define TN_CUDA_SCHEDULE_H

#include "backend/cuda/select/cost.h"
#include "backend/cuda/select/product.h"

typedef struct tn_schedule tn_schedule;
typedef struct tn_ranking tn_ranking;

typedef struct tn_choices {
    int values[12]; // ends at the first 0
} tn_choices;

// One of the kernels that tile a product.
typedef struct tn_tiling {
    const char *name, *kernel;
    tn_choices warp_rows, warp_columns, row_warps, column_warps, slices;

    bool (*serves)(const tn_product *product);
    // Given the choices above and a cluster, calls tn_schedule_rank for each way to fill in the
    // rest.
    void (*complete)(const tn_product *product, tn_schedule schedule, tn_ranking *ranking);
    // Declares what only this kernel uses.
    void (*declare)(const tn_product *product, const tn_schedule *schedule,
                    tn_cuda_candidate *candidate, tn_cuda_kernel *kernel);
} tn_tiling;

extern const tn_tiling tn_direct_tiling, tn_staged_tiling, tn_scalar_tiling, tn_warpgroup_tiling,
    tn_patch_tiling;

struct tn_schedule {
    const tn_tiling *tiling;
    int warp_rows, warp_columns, row_warps, column_warps, slices, cluster;
    int rows, columns, workers;    // of a tile
    int patch_rows, patch_columns; // the outputs of a tile that is a patch of an image; else 0
    double tiles;                  // at the typical sizes

    int64_t steps; // of one part of the depth, at the typical sizes
    int stages, line_bytes;
    int threads, resident;
    int buffer_bytes; // the start of shared memory, which split sums later reuse
    int barrier_bytes;
    bool persistent; // a block takes many tiles
    double cycles;
};

// Adds the cost of finishing a tile to `demand`, and the shared memory.
void tn_schedule_add_output(const tn_product *product, const tn_schedule *schedule,
                            tn_demand *demand);
// Keeps the schedule if it is among the best so far.
void tn_schedule_rank(tn_ranking *ranking, tn_schedule schedule, const tn_demand *demand);

// The shared memory in which a block receives sums from its cluster.
int tn_schedule_inbox_bytes(const tn_schedule *schedule);

// Whether tiles are taken in bands; see find_tile.
bool tn_schedule_has_bands(const tn_product *product, const tn_schedule *schedule);

// The run of columns that a lane gets from tensor cores; see MatrixSums.
int tn_schedule_run(const tn_product *product, const tn_schedule *schedule);

// Offers the tiled kernels that promise most, and returns their number.
int tn_offer_schedules(const tn_product *product);

#endif
