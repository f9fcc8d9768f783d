// What the attention kernels share. Each passes over the keys once, and keeps for each query the
// greatest score so far and sums that are relative to it, so no score reaches memory.
//
// A block takes TILE_QUERIES queries of one head. select/attention.c declares the names used here.
#pragma once
#include "layer.cuh"

using Sum = Epilogue<1>::Result;

struct Head {
    Index number, group; // each counted over the whole batch
    Index first_query;
    Index key_count; // that any of the block's queries sees
};

__device__ inline Head find_head(const Arguments &args, Index block) {
    const Index tiles = ceil_div(args.queries, TILE_QUERIES);
    Head head;
    head.number = block / tiles;
    head.group = head.number / args.heads_in_group;
    head.first_query = block % tiles * TILE_QUERIES;
    const Index seen = head.first_query + TILE_QUERIES + args.causal_offset;
    head.key_count = CAUSAL && seen < args.keys ? seen : args.keys;
    return head;
}

// A score from its scaled product. With `is_open`, the caller knows that the query sees the key.
__device__ inline Sum score_of(const Arguments &args, const Head &head, Index query, Index key,
                               Sum product, bool is_open = false) {
    if (!is_open && (key >= args.keys || (CAUSAL && key > query + args.causal_offset)))
        return lowest<Sum>();
#if HAS_MASK
    const Index row = query < args.queries ? query : 0;
    product += convert<Sum>(*Mask::at(args, head.number, row, key));
#endif
    return product;
}

// What to subtract from scores: their peak, unless all so far are minus infinity.
__device__ inline Sum baseline(Sum peak) {
    return peak == lowest<Sum>() ? Sum(0) : peak;
}

__device__ inline Sum reciprocal_or_zero(Sum total) {
    return total == 0 ? Sum(0) : 1 / total;
}
