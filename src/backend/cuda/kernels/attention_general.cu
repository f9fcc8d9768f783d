// Attention on CUDA cores, for any floating types and sizes. Operands pass through shared memory in
// squares of SPAN; a block gives SPAN columns of the result. A warp has QUERIES queries, and its
// lanes share out first the keys and then the columns.
#include "attention.cuh"

constexpr int SPAN = 256 / sizeof(Sum), EACH = SPAN / WARP, VECTOR = 16 / sizeof(Sum);
constexpr int QUERIES = TILE_QUERIES * WARP / THREADS;

using Vector = Pack<Sum, VECTOR>;
using Line = Vector[SPAN / VECTOR + 1]; // the extra one spreads the banks

struct Shared {
    Line queries[TILE_QUERIES], weights[TILE_QUERIES], keys[SPAN], values[SPAN];
};

// What lies beyond the view's `rows` and `columns` becomes zero.
template <class View, int LINES>
__device__ void stage(const Arguments &args, Line (&lines)[LINES], Index batch, Index row,
                      Index rows, Index column, Index columns) {
    constexpr int WIDTH = View::VECTOR < VECTOR ? View::VECTOR : VECTOR;
#pragma unroll 4
    for (unsigned i = threadIdx.x * WIDTH; i < LINES * SPAN; i += THREADS * WIDTH) {
        Pack<typename View::Element, WIDTH> elements = {};
        if (row + Index(i / SPAN) < rows && column + Index(i % SPAN) < columns)
            elements = load<View, WIDTH>(args, batch, row + i / SPAN, column + i % SPAN);
        Pack<Sum, WIDTH> sums;
#pragma unroll
        for (int e = 0; e < WIDTH; e++) sums[e] = convert<Sum>(elements[e]);
        copy_vector<sizeof sums>((Sum *)lines[i / SPAN] + i % SPAN, &sums);
    }
}

__device__ void add_products(Sum (&products)[QUERIES][EACH], const Line *queries, const Line *keys,
                             int depth) {
#pragma unroll 4
    for (int v = 0; v < ceil_div(depth, VECTOR); v++)
#pragma unroll
        for (int j = 0; j < EACH; j++) {
            const Vector key = keys[j * WARP + threadIdx.x % WARP][v];
#pragma unroll
            for (int i = 0; i < QUERIES; i++) {
                const Vector query = queries[i][v];
#pragma unroll
                for (int e = 0; e < VECTOR; e++) products[i][j] += query[e] * key[e];
            }
        }
}

// One query's progress. Each lane has its own part of the total.
struct Progress {
    Sum peak = lowest<Sum>(), total = 0, sums[EACH] = {};

    __device__ void weigh(const Sum (&scores)[EACH], Line &weights) {
        Sum next = peak;
#pragma unroll
        for (int j = 0; j < EACH; j++) next = fmax(next, scores[j]);
#pragma unroll
        for (int far = WARP / 2; far > 0; far /= 2)
            next = fmax(next, __shfl_xor_sync(ALL_LANES, next, far));
        const Sum fade = exp(peak - baseline(next));
        peak = next;
        total *= fade;
#pragma unroll
        for (int j = 0; j < EACH; j++) {
            const Sum weight = exp(scores[j] - baseline(peak));
            ((Sum *)weights)[j * WARP + threadIdx.x % WARP] = weight;
            total += weight;
            sums[j] *= fade;
        }
    }
};

__device__ void add_values(Progress (&progress)[QUERIES], const Line *weights, const Line *values) {
#pragma unroll 4
    for (int v = 0; v < SPAN / VECTOR; v++)
#pragma unroll
        for (int i = 0; i < QUERIES; i++) {
            const Vector weight = weights[i][v];
#pragma unroll
            for (int e = 0; e < VECTOR; e++)
#pragma unroll
                for (int j = 0; j < EACH; j++)
                    progress[i].sums[j] +=
                        weight[e] *
                        ((const Sum *)values[v * VECTOR + e])[j * WARP + threadIdx.x % WARP];
        }
}

KERNEL(attention_general) {
    Shared &shared = *shared_memory<Shared>();
    const Index strips = ceil_div(args.columns, SPAN), column = blockIdx.x % strips * SPAN;
    const Head head = find_head(args, blockIdx.x / strips);
    const int lane = threadIdx.x % WARP, own = threadIdx.x / WARP * QUERIES;
    await_inputs();

    Progress progress[QUERIES];
    for (Index key = 0; key < head.key_count; key += SPAN) {
        Sum scores[QUERIES][EACH] = {};
        __syncthreads();
        stage<Values>(args, shared.values, head.group, key, args.keys, column, args.columns);
        for (Index position = 0; position < args.depth; position += SPAN) {
            if (position > 0) __syncthreads();
            if (key == 0 || args.depth > SPAN)
                stage<Queries>(args, shared.queries, head.number, head.first_query, args.queries,
                               position, args.depth);
            stage<Keys>(args, shared.keys, head.group, key, args.keys, position, args.depth);
            __syncthreads();
            add_products(scores, shared.queries + own, shared.keys,
                         args.depth < SPAN ? args.depth : SPAN);
        }
#pragma unroll
        for (int i = 0; i < QUERIES; i++) {
#pragma unroll
            for (int j = 0; j < EACH; j++)
                scores[i][j] = score_of(args, head, head.first_query + own + i,
                                        key + j * WARP + lane, scores[i][j] * args.scale);
            progress[i].weigh(scores[i], shared.weights[own + i]);
        }
        __syncthreads();
        add_values(progress, shared.weights + own, shared.values);
    }

#pragma unroll
    for (int i = 0; i < QUERIES; i++) {
        Sum total = progress[i].total;
#pragma unroll
        for (int far = WARP / 2; far > 0; far /= 2) total += __shfl_xor_sync(ALL_LANES, total, far);
        const Index query = head.first_query + own + i;
#pragma unroll
        for (int j = 0; j < EACH; j++)
            if (query < args.queries && column + j * WARP + lane < args.columns)
                finish<Epilogue, 1>(args, head.number, query, column + j * WARP + lane,
                                    {progress[i].sums[j] * reciprocal_or_zero(total)});
    }
}
