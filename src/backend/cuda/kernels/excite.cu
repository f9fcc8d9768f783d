// Squeeze-and-excite in one step: the mean of each channel, two dense layers (Hidden and Gate are
// their epilogues), and a map of the input and the gates (Epilogue, whose result is the gate).
//
// A cluster of BLOCKS takes one image, and each block SLOTS vectors of its channels. A thread keeps
// one vector of some pixels, and that vector's weights to and from UNITS hidden units. The blocks
// meet once, to add up the hidden units' sums. Both weight matrices are (unit, channel), padded
// with zeros.
#include "block.cuh"
#include "ptx_cluster.cuh"

constexpr int WIDTH = 8, LANES = THREADS / SLOTS, OWN = SLOTS * WIDTH;
constexpr int QUADS = ceil_div(HIDDEN, 4); // the unit that blocks exchange is four floats
constexpr int SLOTS_KEPT = KEPT ? KEPT : 1;
static_assert(UNITS % 4 == 0 && LANES * UNITS >= HIDDEN && OWN <= THREADS);

using Vector = Pack<Input::Element, WIDTH>;
using Floats = Pack<float, WIDTH>;
using Quad = Pack<float, 4>;

struct Shared {
    Quad received[BLOCKS][QUADS];
    float parts[THREADS / WARP][OWN];
    Floats totals[SLOTS];
    Barrier barrier;
};
static_assert(sizeof(Shared) <= SHARED_BYTES);

// Adds `values` up over the block's lanes, and has one thread finish each channel's sum. Each
// shuffle hands half of what a thread holds to its partner, so eight values take few more than one.
template <class Finish> __device__ inline Floats add_lanes(Floats values, Finish finish) {
    Shared &shared = *shared_memory<Shared>();
    int first = 0, count = WIDTH;
#pragma unroll
    for (int mask = SLOTS; mask < WARP; mask *= 2) {
        const bool is_upper = count > 1 && threadIdx.x & mask;
        const int half_count = count / 2;
        count -= half_count;
#pragma unroll
        for (int i = 0; i < count; i++) {
            const float low = values[i], high = values[i + half_count];
            values[i] =
                (is_upper ? high : low) + __shfl_xor_sync(ALL_LANES, is_upper ? low : high, mask);
        }
        first += is_upper ? half_count : 0;
    }
    if (threadIdx.x % WARP < OWN)
#pragma unroll
        for (int i = 0; i < count; i++)
            shared.parts[threadIdx.x / WARP][threadIdx.x % SLOTS * WIDTH + first + i] = values[i];
    __syncthreads();
    if (threadIdx.x < OWN) {
        float sum = 0;
#pragma unroll
        for (int warp = 0; warp < THREADS / WARP; warp++) sum += shared.parts[warp][threadIdx.x];
        shared.totals[threadIdx.x / WIDTH][threadIdx.x % WIDTH] = finish(sum);
    }
    __syncthreads();
    return shared.totals[threadIdx.x % SLOTS];
}

// Sends this block's share of four hidden units' sums to every block of the cluster.
__device__ inline void send_sums(int block, int quad, Quad sums) {
    Shared &shared = *shared_memory<Shared>();
#pragma unroll
    for (int i = 0; i < 4; i++)
        sums[i] = butterfly<1, SLOTS>(sums[i], [](float a, float b) { return a + b; });
    uint4 bits;
    memcpy(&bits, &sums, sizeof bits);
    for (int to = threadIdx.x % SLOTS; to < BLOCKS && quad < QUADS; to += SLOTS)
        send_to_block(to, &shared.received[block][quad], bits, &shared.barrier);
}

__device__ inline Quad received_sums(int quad) {
    Quad sums = {};
#pragma unroll
    for (int first = 0; first < BLOCKS; first += SLOTS) {
        const int from = first + threadIdx.x % SLOTS;
        if (from >= BLOCKS || quad >= QUADS) continue;
        const Quad part = shared_memory<Shared>()->received[from][quad];
#pragma unroll
        for (int i = 0; i < 4; i++) sums[i] += part[i];
    }
#pragma unroll
    for (int i = 0; i < 4; i++)
        sums[i] = butterfly<1, SLOTS>(sums[i], [](float a, float b) { return a + b; });
    return sums;
}

__device__ inline Vector weights_at(const Input::Element *matrix, int unit, int channel) {
    Vector weights = {};
    if (unit >= HIDDEN) return weights;
    constexpr int STEP = 16 / sizeof *matrix;
#pragma unroll
    for (int i = 0; i < WIDTH; i += STEP)
        copy_vector<16>(&weights[i], matrix + unit * (BLOCKS * OWN) + channel + i);
    return weights;
}

// Calls visit(slot, pixel) for each of this thread's pixels.
template <class Visit> __device__ inline void each_pixel(const Arguments &args, Visit visit) {
    const int lane = threadIdx.x / SLOTS;
    if constexpr (KEPT > 0) {
#pragma unroll
        for (int slot = 0; slot < KEPT; slot++)
            if (slot * LANES + lane < args.pixels) visit(slot, slot * LANES + lane);
    } else {
#pragma unroll 4
        for (Index pixel = lane; pixel < args.pixels; pixel += LANES) visit(0, pixel);
    }
}

KERNEL_FITTING(excite, 1) {
    Barrier &barrier = shared_memory<Shared>()->barrier;
    const Index image = blockIdx.x / BLOCKS;
    const int block = blockIdx.x % BLOCKS, first_unit = threadIdx.x / SLOTS * UNITS;
    const int channel = block * OWN + threadIdx.x % SLOTS * WIDTH;
    const int finished = minimum<int>(block * OWN + threadIdx.x % OWN, CHANNELS - 1);
    if (threadIdx.x == 0) {
        barrier.start(1);
        publish_barriers();
    }
    Vector squeezing[UNITS], exciting[UNITS];
    Hidden<1> hidden[UNITS];
#pragma unroll
    for (int u = 0; u < UNITS; u++) {
        squeezing[u] = weights_at(args.squeezing, first_unit + u, channel);
        exciting[u] = weights_at(args.exciting, first_unit + u, channel);
        hidden[u].load_columns(args, minimum(first_unit + u, HIDDEN - 1));
    }
    Gate<1> gate;
    gate.load_columns(args, finished);
    __syncthreads();
    if (threadIdx.x == 0) barrier.arrive_expecting(sizeof(Shared::received));
    sync_cluster();
    await_inputs();

    Vector pixels[SLOTS_KEPT] = {};
    Epilogue<WIDTH> epilogues[SLOTS_KEPT];
    Floats sums = {};
    const auto add = [&](const Vector &x) {
#pragma unroll
        for (int i = 0; i < WIDTH; i++) sums[i] += widen(x[i]);
    };
    if (channel < CHANNELS)
        each_pixel(args, [&](int slot, Index pixel) {
            pixels[slot] = load<Input, WIDTH>(args, image, pixel, channel);
            if (KEPT) epilogues[slot].load_rest(args, image, pixel, channel);
            else add(pixels[0]);
        });
#pragma unroll
    for (int slot = 0; slot < KEPT; slot++) add(pixels[slot]);
    const Floats means = add_lanes(sums, [&](float sum) { return sum * (1.0f / args.pixels); });

#pragma unroll
    for (int first = 0; first < UNITS; first += 4) {
        Quad shares = {};
#pragma unroll
        for (int i = 0; i < 4 * WIDTH; i++)
            shares[i % 4] += widen(squeezing[first + i % 4][i / 4]) * means[i / 4];
        send_sums(block, (first_unit + first) / 4, shares);
    }
    barrier.wait(0);
    sums = {};
#pragma unroll
    for (int first = 0; first < UNITS; first += 4) {
        const Quad whole = received_sums((first_unit + first) / 4);
#pragma unroll
        for (int u = first; u < first + 4; u++) {
            if (first_unit + u >= HIDDEN) continue;
            hidden[u].load_rest(args, image, 0, first_unit + u);
            const float unit =
                widen(hidden[u].apply(args, image, 0, first_unit + u, {whole[u % 4]})[0]);
#pragma unroll
            for (int i = 0; i < WIDTH; i++) sums[i] += widen(exciting[u][i]) * unit;
        }
    }
    const Floats gates = add_lanes(sums, [&](float sum) {
        gate.load_rest(args, image, 0, finished);
        return widen(gate.apply(args, image, 0, finished, {sum})[0]);
    });

    if (channel < CHANNELS)
        each_pixel(args, [&](int slot, Index pixel) {
            epilogues[slot].load_columns(args, channel);
            if (!KEPT) epilogues[slot].load_rest(args, image, pixel, channel);
            epilogues[slot].store(args, image, pixel, channel, gates.items);
        });
}
