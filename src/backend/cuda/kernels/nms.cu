// Greedy non-maximum suppression. A block takes one class of one image, and leaves in scratch the
// numbers of the boxes that it keeps, and their count; nms_rows.cu makes the output of those.
#include "ranking.cuh"

using Score = Computed<Scores::Element>;
using Item = Entry<Score>;

struct alignas(16) Box {
    float top, left, bottom, right;
};

__device__ inline Box box_at(const Arguments &args, Index image, Index number) {
    float at[4];
#pragma unroll
    for (int i = 0; i < 4; i++) at[i] = convert<float>(*Boxes::at(args, image, number, i));
    return {fminf(at[0], at[2]), fminf(at[1], at[3]), fmaxf(at[0], at[2]), fmaxf(at[1], at[3])};
}

__device__ inline float shared_area(const Box &a, const Box &b) {
    return __fmul_rn(fmaxf(fminf(a.bottom, b.bottom) - fmaxf(a.top, b.top), 0),
                     fmaxf(fminf(a.right, b.right) - fmaxf(a.left, b.left), 0));
}

__device__ inline bool overlaps(const Box &a, const Box &b, float threshold) {
    const float shared = shared_area(a, b);
    return shared > 0 && shared / (shared_area(a, a) + shared_area(b, b) - shared) > threshold;
}

// Leaves the boxes that pass the score threshold in `items`, best first, and returns their count.
__device__ inline Index rank_boxes(const Arguments &args, Index image, Index label, Item *items) {
    __shared__ uint32 placed;
    if (threadIdx.x == 0) placed = 0;
    __syncthreads();
    const auto threshold = widen(*args.score_threshold);
    for (Index number = threadIdx.x; number < args.boxes; number += THREADS)
        if (const Score score = widen(*Scores::at(args, image, label, number)); score > threshold)
            items[atomicAdd(&placed, 1U)] = entry_of(score, number, true);
    __syncthreads();
    sort_entries(items, placed);
    return placed;
}

// Settles one warp's candidates among themselves, best first. Returns the lanes that survive.
__device__ inline uint32 settle_warp(const Box &box, bool alive, float threshold) {
    uint32 survivors = 0;
    while (const uint32 open = __ballot_sync(ALL_LANES, alive)) {
        const int best = __ffs(open) - 1;
        const Box rival =
            shuffled(box, [best](uint32 word) { return __shfl_sync(ALL_LANES, word, best); });
        survivors |= 1U << best;
        alive = alive && threadIdx.x % WARP != best && !overlaps(box, rival, threshold);
    }
    return survivors;
}

KERNEL(nms) {
    __shared__ Index kept_after[THREADS / WARP]; // each warp's turn
    const Index task = blockIdx.x, image = task / args.classes;
    const int lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;
    Item *items = (Item *)args.items + task * args.boxes;
    Box *kept_boxes = (Box *)args.kept_boxes + task * args.most;
    await_inputs();
    const Index count = rank_boxes(args, image, task % args.classes, items);
    const float threshold = convert<float>(*args.iou_threshold);

    // Each thread holds one candidate. The warps take turns to add their survivors, and between
    // turns all test their candidates against the boxes that have been kept meanwhile.
    Index kept = 0;
    for (Index first = 0; first < count && kept < args.most; first += THREADS) {
        bool alive = first + threadIdx.x < count;
        const uint32 number = alive ? uint32(items[first + threadIdx.x]) : 0;
        const Box box = box_at(args, image, number);
        Index tested = 0;
        for (int turn = 0; turn < THREADS / WARP && first + turn * WARP < count; turn++) {
#pragma unroll 4
            for (; tested < kept && warp >= turn; tested++)
                alive &= !overlaps(box, kept_boxes[tested], threshold);
            if (warp == turn) {
                const uint32 survivors = settle_warp(box, alive, threshold);
                const Index place = kept + __popc(survivors & ((1U << lane) - 1));
                if (survivors >> lane & 1 && place < args.most) {
                    kept_boxes[place] = box;
                    args.kept_numbers[task * args.most + place] = number;
                }
                if (lane == 0)
                    kept_after[turn] = minimum<Index>(kept + __popc(survivors), args.most);
            }
            __syncthreads();
            kept = kept_after[turn];
        }
    }
    if (threadIdx.x == 0) args.counts[task] = kept;
}
