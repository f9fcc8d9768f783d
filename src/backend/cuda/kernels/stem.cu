// A network's first convolution: a small window over at most four channels, in any layout and type.
//
// A block gives TILE_HEIGHT by TILE_WIDTH outputs. It converts the pixels that they read to four
// operands each in shared memory, so a chunk is two neighbouring taps. Each warp keeps the weights
// of WARP_COLUMNS columns in registers, and takes WARP_ROWS outputs of a line at a time.
#include "product_steps.cuh"

constexpr int TAPS_DOWN = Arguments::taps_0, TAPS_ACROSS = Arguments::taps_1;
constexpr int STRIDE_DOWN = Arguments::stride_0, STRIDE_ACROSS = Arguments::stride_1;
constexpr int PAIRS = ceil_div(TAPS_ACROSS, 2), STEPS = ceil_div(TAPS_DOWN * PAIRS, 4);
constexpr int WINDOW_HEIGHT = (TILE_HEIGHT - 1) * STRIDE_DOWN + TAPS_DOWN;
constexpr int WINDOW_WIDTH = ceil_div((TILE_WIDTH - 1) * STRIDE_ACROSS, 2) * 2 + 2 * PAIRS;
constexpr int TILE_COLUMNS = COLUMN_WARPS * WARP_COLUMNS, PIXELS_AT_ONCE = 8;
static_assert(TILE_WIDTH % WARP_ROWS == 0, "a warp's outputs lie in one line");

using Pixel = uint2;

// A lane's two taps at one step, of WARP_ROWS / 8 outputs.
struct Pairs {
    uint4 chunks[WARP_ROWS / 8];

    // Taps that only fill the step are cleared, as zero weights would not hide an infinity.
    __device__ void load(const Pixel *corner, int step) {
        const unsigned pair = step * 4 + threadIdx.x % 4;
        const bool exists = pair < TAPS_DOWN * PAIRS, is_whole = pair % PAIRS < TAPS_ACROSS / 2;
        const Pixel *first = corner + (exists ? pair / PAIRS * WINDOW_WIDTH + pair % PAIRS * 2 : 0);
#pragma unroll
        for (int i = 0; i < WARP_ROWS / 8; i++) {
            const Pixel *at = first + i * 8 * STRIDE_ACROSS;
            if constexpr (STRIDE_ACROSS % 2 == 0) chunks[i] = *(const uint4 *)at;
            else chunks[i] = {at[0].x, at[0].y, at[1].x, at[1].y};
            if (!exists) chunks[i].x = chunks[i].y = 0;
            if (!exists || !is_whole) chunks[i].z = chunks[i].w = 0;
        }
    }
    __device__ uint4 chunk(int i) const {
        return chunks[i];
    }
};

using Sums = StepSums<WARP_ROWS, WARP_COLUMNS, Pairs>;
static_assert(Sums::SPOTS == Sums::SHARING, "a lane has one run of columns");

struct Site {
    Index image, column, top, left;

    __device__ explicit Site(const Arguments &args) : image(blockIdx.x) {
        column = take_digit(image, ceil_div(args.columns, TILE_COLUMNS)) * TILE_COLUMNS;
        left = take_digit(image, ceil_div(args.outputs_1, TILE_WIDTH)) * TILE_WIDTH;
        top = take_digit(image, ceil_div(args.outputs_0, TILE_HEIGHT)) * TILE_HEIGHT;
    }
};

__device__ void fill_window(const Arguments &args, const Site &site) {
    constexpr int PIXELS = WINDOW_HEIGHT * WINDOW_WIDTH, EACH = ceil_div(PIXELS, THREADS);
    constexpr int AT_ONCE = ceil_div(EACH, ceil_div(EACH, PIXELS_AT_ONCE));
    const Element *image = Input::at(args, 0, site.image, 0);
#pragma unroll 1
    for (unsigned first = threadIdx.x; first < PIXELS; first += AT_ONCE * THREADS) {
        Loaded<Element, 1> loaded[AT_ONCE][4] = {};
#pragma unroll
        for (int i = 0; i < AT_ONCE; i++) {
            const unsigned pixel = first + i * THREADS;
            const Index y = site.top * STRIDE_DOWN - args.padding_0 + pixel / WINDOW_WIDTH;
            const Index x = site.left * STRIDE_ACROSS - args.padding_1 + pixel % WINDOW_WIDTH;
            const bool exists =
                Natural(y) < Natural(args.inputs_0) && Natural(x) < Natural(args.inputs_1);
            const Element *from = image + (y * args.pitch_0 + x * args.pitch_1);
#pragma unroll
            for (int c = 0; c < args.channels; c++)
                if (exists) loaded[i][c].load(from + c * args.channel_pitch);
        }
        keep_order();
#pragma unroll
        for (int i = 0; i < AT_ONCE; i++) {
            const auto bits = [&](int c) {
                return unsigned(convert<Operand>(loaded[i][c][0]).bits);
            };
            if (const unsigned pixel = first + i * THREADS; pixel < PIXELS)
                shared_memory<Pixel>()[pixel] = {bits(0) | bits(1) << 16, bits(2) | bits(3) << 16};
        }
    }
}

__device__ void store_line(const Arguments &args, Epilogue<Sums::RUN> &epilogue, Sums &sums,
                           Index line, Index left, Index column) {
    Pack<Epilogue<Sums::RUN>::Output, Sums::RUN> outputs[Sums::SPOTS];
#pragma unroll
    for (int spot = 0; spot < Sums::SPOTS; spot++) {
        const Index row =
            line * args.outputs_1 + at_most(left + Sums::row(spot), args.outputs_1 - 1);
        float results[Sums::RUN];
#pragma unroll
        for (int e = 0; e < Sums::RUN; e++) results[e] = sums.at(spot, e);
        epilogue.load_rest(args, 0, row, column);
        outputs[spot] = epilogue.apply(args, 0, row, column, results);
        settle_pack(outputs[spot]);
    }
#pragma unroll
    for (int spot = 0; spot < Sums::SPOTS; spot++)
        if (const Index x = left + Sums::row(spot); x < args.outputs_1)
            store<Epilogue<Sums::RUN>::Target, Sums::RUN>(args, 0, line * args.outputs_1 + x,
                                                          column, outputs[spot]);
}

KERNEL_FITTING(stem, RESIDENT) {
    const Site site(args);
    const int warp = threadIdx.x / WARP, own = warp % COLUMN_WARPS * WARP_COLUMNS;
    Sums::Step steps[STEPS];
#pragma unroll
    for (int s = 0; s < STEPS; s++)
        steps[s].load_columns((const uint4 *)args.weights +
                              (site.column * STEPS + s * TILE_COLUMNS + own) * 4);
    const Index column = site.column + own + Sums::column(0);
    Epilogue<Sums::RUN> epilogue;
    epilogue.load_columns(args, at_most(column, args.columns - Sums::RUN));

    keep_order();
    await_inputs();
    fill_window(args, site);
    __syncthreads();
#pragma unroll 1
    for (unsigned first = warp / COLUMN_WARPS * WARP_ROWS; first < TILE_HEIGHT * TILE_WIDTH;
         first += THREADS / WARP / COLUMN_WARPS * WARP_ROWS) {
        const int y = first / TILE_WIDTH, x = first % TILE_WIDTH;
        if (site.top + y >= args.outputs_0 || site.left + x >= args.outputs_1) continue;
        const Pixel *corner = shared_memory<Pixel>() + y * STRIDE_DOWN * WINDOW_WIDTH +
                              (x + threadIdx.x % WARP / 4) * STRIDE_ACROSS;
        Sums sums;
#pragma unroll
        for (int s = 0; s < STEPS; s++) {
            steps[s].rows.load(corner, s);
            sums.add(steps[s]);
        }
        if (args.columns % TILE_COLUMNS == 0 || column < args.columns)
            store_line(args, epilogue, sums, site.image * args.outputs_0 + site.top + y,
                       site.left + x, column);
    }
}
