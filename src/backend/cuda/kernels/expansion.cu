// A pointwise convolution and the depthwise one that reads it, whose input never reaches memory.
//
// A block gives TILE_HEIGHT by TILE_WIDTH outputs of STRIP channels. It first expands the pixels
// that they read, on tensor cores, into a window in shared memory; `Expanded` is that epilogue.
#include "depthwise.cuh"
#include "product_steps.cuh"

using Sums = StepSums<WARP_ROWS, STRIP>;
using Expansion = Expanded<Sums::RUN>;

constexpr int WINDOW_HEIGHT = (TILE_HEIGHT - 1) * STRIDE_DOWN + (TAPS_DOWN - 1) * DILATION_DOWN + 1;
constexpr int WINDOW_WIDTH =
    (TILE_WIDTH - 1) * STRIDE_ACROSS + (TAPS_ACROSS - 1) * DILATION_ACROSS + 1;

// No more pixels are expanded than the image has.
constexpr int LIVE_HEIGHT = least(WINDOW_HEIGHT, INPUT_HEIGHT),
              LIVE_WIDTH = least(WINDOW_WIDTH, INPUT_WIDTH);
constexpr int LIVE_PIXELS = LIVE_HEIGHT * LIVE_WIDTH, ROUND_PIXELS = THREADS / WARP * WARP_ROWS;

struct Pixel {
    Expansion::Output channels[STRIP + CHUNK]; // the extra chunk spreads the banks
};
using Window = Pixel[WINDOW_HEIGHT][WINDOW_WIDTH];

static_assert(TILE_HEIGHT % (PATCH_ROWS * Down::SPACING) == 0 &&
                  TILE_WIDTH % (PATCH_COLUMNS * Across::SPACING) == 0,
              "a tile is whole patches");
static_assert(Sums::SPOTS == Sums::SHARING, "a lane has one run of channels");

// Where a block works.
struct Site {
    Index image, channel, top, left; // the last two of its outputs
    Index window_top, window_left;   // in the input; they may be in the padding
    Index live_top, live_left;

    __device__ explicit Site(const Arguments &args) : image(blockIdx.x) {
        channel = take_digit(image, ceil_div(FILTERS, STRIP)) * STRIP;
        left = take_digit(image, ceil_div(args.width, TILE_WIDTH)) * TILE_WIDTH;
        top = take_digit(image, ceil_div(args.height, TILE_HEIGHT)) * TILE_HEIGHT;
        window_top = top * STRIDE_DOWN - PADDING_ABOVE,
        window_left = left * STRIDE_ACROSS - PADDING_LEFT;
        live_top = window_top < 0 ? 0 : at_most(window_top, INPUT_HEIGHT - LIVE_HEIGHT);
        live_left = window_left < 0 ? 0 : at_most(window_left, INPUT_WIDTH - LIVE_WIDTH);
    }

    __device__ bool has_padding() const {
        return window_top != live_top || window_left != live_left ||
               LIVE_PIXELS < WINDOW_HEIGHT * WINDOW_WIDTH;
    }

    // The row of the pointwise product that a live pixel is. Those past the last repeat it.
    __device__ Index row_of(unsigned pixel) const {
        pixel = least(pixel, LIVE_PIXELS - 1);
        return (image * INPUT_HEIGHT + live_top + pixel / LIVE_WIDTH) * INPUT_WIDTH + live_left +
               pixel % LIVE_WIDTH;
    }
};

__device__ void clear_window() {
    for (unsigned i = threadIdx.x; i < sizeof(Window) / sizeof(uint4); i += THREADS)
        shared_memory<uint4>()[i] = {};
    __syncthreads();
}

__device__ void load_pixels(const Arguments &args, const Site &site, int first,
                            Sums::Step (&steps)[STEPS]) {
    Row rows[Sums::DOWN];
#pragma unroll
    for (int i = 0; i < Sums::DOWN; i++)
        rows[i] = find_row(args, 0, site.row_of(first + i * 8 + threadIdx.x % WARP / 4));
#pragma unroll
    for (int s = 0; s < STEPS; s++) {
        steps[s].rows.aim(args, rows, s * STEP_DEPTH + threadIdx.x % 4 * CHUNK);
        steps[s].rows.load(args, rows);
    }
    keep_order();
}

__device__ void keep_pixels(const Arguments &args, const Site &site, int first, Sums &sums,
                            Expansion &expansion, Index channel) {
    Window &window = *shared_memory<Window>();
#pragma unroll
    for (int spot = 0; spot < Sums::SPOTS; spot++) {
        const unsigned pixel = first + Sums::row(spot);
        const unsigned y = site.live_top - site.window_top + pixel / LIVE_WIDTH;
        const unsigned x = site.live_left - site.window_left + pixel % LIVE_WIDTH;
        float results[Sums::RUN];
#pragma unroll
        for (int e = 0; e < Sums::RUN; e++) results[e] = sums.at(spot, e);
        expansion.load_rest(args, 0, site.row_of(pixel), channel);
        auto outputs = expansion.apply(args, 0, site.row_of(pixel), channel, results);
        settle_pack(outputs);
        if (pixel < LIVE_PIXELS && y < WINDOW_HEIGHT && x < WINDOW_WIDTH)
            copy_vector<sizeof outputs>(window[y][x].channels + Sums::column(0), &outputs);
    }
}

__device__ void filter_window(const Site &site, Filter &filter, int own_channel) {
    constexpr int PATCHES = TILE_HEIGHT / PATCH_ROWS * (TILE_WIDTH / PATCH_COLUMNS);
    const Window &window = *shared_memory<Window>();
#pragma unroll 1
    for (int patch = threadIdx.x / (STRIP / WIDTH); patch < PATCHES;
         patch += THREADS / (STRIP / WIDTH)) {
        Index number = patch;
        const Across across(TILE_WIDTH, number);
        const Down down(TILE_HEIGHT, number);
        const Pixel *corner = &window[down.input(0)][across.input(0)];
        PatchSums sums = {};
        filter.add<0>(sums, [&](int i, int j) {
            Loaded<Expansion::Output, WIDTH> inputs;
            inputs.load(corner[i * Down::SPACING * WINDOW_WIDTH + j * Across::SPACING].channels +
                        own_channel);
            return inputs;
        });
        filter.store(sums, site.image, site.top + down.output(0), site.left + across.output(0));
    }
}

KERNEL_FITTING(expansion, RESIDENT) {
    const Site site(args);
    Sums::Step steps[STEPS];
#pragma unroll
    for (int s = 0; s < STEPS; s++)
        steps[s].load_columns((const uint4 *)args.weights + (site.channel * STEPS + s * STRIP) * 4);
    const Index expanded_channel = at_most(site.channel + Sums::column(0), FILTERS - Sums::RUN);
    Expansion expansion;
    expansion.load_columns(args, expanded_channel);
    const int own_channel = threadIdx.x % (STRIP / WIDTH) * WIDTH;
    Filter filter(args, at_most(site.channel + own_channel, FILTERS - WIDTH));
    if (site.has_padding()) clear_window();

    keep_order();
    await_inputs();
    const int start = threadIdx.x / WARP * WARP_ROWS;
    load_pixels(args, site, start, steps);
#pragma unroll 1
    for (int first = start; first < LIVE_PIXELS; first += ROUND_PIXELS) {
        Sums sums;
#pragma unroll
        for (int s = 0; s < STEPS; s++) sums.add(steps[s]);
        if (LIVE_PIXELS > ROUND_PIXELS && first + ROUND_PIXELS < LIVE_PIXELS)
            load_pixels(args, site, first + ROUND_PIXELS, steps);
        keep_pixels(args, site, first, sums, expansion, expanded_channel);
        if (LIVE_PIXELS <= ROUND_PIXELS) break;
    }
    __syncthreads();
    if (site.channel + own_channel < FILTERS) filter_window(site, filter, own_channel);
}
