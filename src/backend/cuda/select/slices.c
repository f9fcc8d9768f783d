// Reduce and normalise, which share their work out as kernels/slices.cuh describes.
#include "backend/cuda/select/covering.h"
#include "backend/cuda/select/families.h"
#include "backend/cuda/select/sharing.h"
#include "base/checked.h"

enum {
    MOST_SPAN = 512,    // threads on one group of slices
    BUSY_THREADS = 256, // on a multiprocessor
    MOST_KEPT = 64,     // elements in one thread's registers
    MOST_ROUND = 8,     // loads in flight
    WORTH_PARTS = 32,   // steps of one thread
    BYTES_OF_A_TOTAL = 16,
};

typedef struct slicing {
    tn_node *folder;     // the node offered for, or the one before it
    tn_cuda_space space; // of its input
    bool folds_columns;
    int width, lanes, stride;
    tn_dim slices, slices_in_batch, steps;
} slicing;

// The kept axes that lie inside all the folded ones in memory.
static uint32_t inner_axes(tn_graph *graph, const tn_value *x, uint32_t folded) {
    int64_t least = INT64_MAX;
    for (int axis = 0; axis < x->type.rank; axis++) {
        const int64_t spacing = tn_cuda_spacing(graph, x, axis);
        if ((folded >> axis & 1) && spacing) least = TN_MIN(least, spacing);
    }
    uint32_t inner = 0;
    for (int axis = 0; axis < x->type.rank; axis++) {
        const int64_t spacing = tn_cuda_spacing(graph, x, axis);
        if (!(folded >> axis & 1) && spacing && spacing < least) inner |= 1U << axis;
    }
    return inner;
}

static slicing slice(const tn_cuda_offers *offers, tn_node *folder, uint32_t folded) {
    tn_graph *graph = offers->graph;
    const tn_value *x = folder->inputs[0];
    const uint32_t inner = inner_axes(graph, x, folded);
    slicing s = {.folder = folder,
                 .folds_columns = inner == 0,
                 .space = inner ? tn_cuda_space_of(&x->type, ~(folded | inner), folded, inner)
                                : tn_cuda_space_of(&x->type, 0, ~folded, folded)};
    for (int c = 0; c < TN_COORDINATE_COUNT; c++) tn_cuda_follow_memory(graph, &s.space, c, x);
    s.width = tn_cuda_thread_width(graph, x, &s.space);
    const tn_dim rows = tn_cuda_length(graph, &s.space, TN_ROW);
    const tn_dim vectors =
        tn_dim_div(tn_cuda_length(graph, &s.space, TN_COLUMN), tn_cuda_constant(offers, s.width));
    s.steps = s.folds_columns ? vectors : rows;
    s.slices_in_batch = s.folds_columns ? rows : vectors;
    s.slices = tn_dim_mul(tn_cuda_length(graph, &s.space, TN_BATCH), s.slices_in_batch);
    return s;
}

// Enough lanes to keep the GPU busy, to read whole lines, and to leave each `most_steps`.
static int usual_lanes(const tn_cuda_offers *offers, const slicing *s, int64_t most_steps) {
    const int64_t steps = tn_cuda_expected(s->steps);
    const int64_t busy = (int64_t)offers->target->processors * BUSY_THREADS;
    int64_t lanes = TN_MIN(busy / TN_MAX(s->slices->typical, 1), s->folds_columns ? busy : 128);
    if (s->folds_columns) lanes = TN_MAX(lanes, TN_CUDA_WARP);
    lanes = TN_MIN(lanes, TN_CEIL_DIV(steps, 4));
    lanes = TN_MAX(lanes, TN_CEIL_DIV(steps, most_steps));
    return tn_cuda_power_of_two(lanes, 1, s->folds_columns ? MOST_SPAN : MOST_SPAN / 2);
}

static slicing with_lanes(const slicing *base, int lanes) {
    slicing s = *base;
    s.lanes = lanes;
    const int widest = TN_MIN(TN_CUDA_WARP, TN_MAX(MOST_SPAN / 2 / lanes, 2));
    s.stride = s.folds_columns ? 1 : tn_cuda_power_of_two(s.slices->high, 1, widest);
    return s;
}

static tn_cuda_geometry geometry_of(const tn_cuda_offers *offers, const slicing *s) {
    const int threads = TN_MAX(s->lanes * s->stride, 128);
    return (tn_cuda_geometry){
        .grid = {tn_dim_ceil_div(s->slices, tn_cuda_constant(offers, threads / s->lanes))},
        .threads = threads};
}

static tn_cuda_kernel *add_kernel(const tn_cuda_offers *offers, tn_cuda_candidate *candidate,
                                  const char *name, const slicing *s, int parts) {
    tn_cuda_geometry geometry = geometry_of(offers, s);
    geometry.grid[1] = tn_cuda_constant(offers, parts);
    tn_cuda_kernel *kernel = tn_cuda_add_kernel(candidate, name, &geometry);
    tn_cuda_define(kernel, "FOLDS_COLUMNS", s->folds_columns);
    tn_cuda_define(kernel, "WIDTH", s->width);
    tn_cuda_define(kernel, "LANES", s->lanes);
    tn_cuda_define(kernel, "STRIDE", s->stride);
    tn_cuda_number(kernel, "slices", s->slices);
    tn_cuda_number(kernel, "slices_in_batch", s->slices_in_batch);
    tn_cuda_number(kernel, "steps", s->steps);
    tn_cuda_input(kernel, "Input", s->folder->inputs[0], &s->space);
    tn_cuda_space output = s->space;
    output.shape = offers->node->outputs[0]->type;
    tn_cuda_epilogue(kernel, "Epilogue", offers->node, &output);
    return kernel;
}

// The most steps that one of so many threads can have.
static int64_t most_steps_of(const slicing *s, int threads) {
    return s->steps->high / threads + (s->steps->high % threads != 0);
}

// Offers the usual number of lanes and, where tuning can tell, its neighbours.
static void offer_each_lane_count(tn_cuda_offers *offers, const slicing *base, int64_t most_steps,
                                  void (*offer)(tn_cuda_offers *offers, const slicing *s)) {
    const int usual = usual_lanes(offers, base, most_steps);
    const int counts[] = {usual, usual / 2, usual * 2, usual / 4};
    const bool is_small = tn_type_typical_count(&base->space.shape) < 4096;
    for (size_t i = 0; i < TN_COUNT_OF(counts) && !(i && is_small); i++) {
        if (counts[i] < 1 || (i && counts[i] > tn_cuda_expected(base->steps))) continue;
        const slicing s = with_lanes(base, counts[i]);
        if (s.lanes * s.stride <= MOST_SPAN) offer(offers, &s);
    }
}

// ---- Reduce ----

static void add_reduce_kernel(const tn_cuda_offers *offers, tn_cuda_candidate *candidate,
                              const slicing *s, int parts, tn_cuda_operand *scratch, bool joins) {
    const tn_reduce_attrs *attrs = &offers->node->operation.attrs.reduce;
    const int64_t steps = most_steps_of(s, s->lanes * parts);
    tn_cuda_kernel *kernel = add_kernel(offers, candidate, "reduce", s, joins ? 1 : parts);
    tn_cuda_define(kernel, "HOW", attrs->combine);
    tn_cuda_define(kernel, "LAST_WINS", attrs->last_wins != 0);
    tn_cuda_define(kernel, "ROUND", TN_MAX(TN_MIN(steps, MOST_ROUND), 1));
    tn_cuda_define(kernel, "PARTS", parts);
    tn_cuda_define(kernel, "LEAVES_PARTS", parts > 1 && !joins);
    tn_cuda_define(kernel, "JOINS_PARTS", joins);
    if (parts > 1) tn_cuda_pointer(kernel, "parts", scratch, TN_UINT8);
}

static void offer_reduce_with(tn_cuda_offers *offers, const slicing *s) {
    const int64_t blocks = TN_MAX(geometry_of(offers, s).grid[0]->typical, 1);
    const int64_t steps = s->steps->typical / s->lanes;
    const int parts = (int)TN_MIN(2 * offers->target->processors / blocks, steps / MOST_ROUND);
    if (steps >= WORTH_PARTS && parts > 2) {
        tn_cuda_candidate *split = tn_cuda_offer(offers, "reduce_%d_lanes_in_parts", s->lanes);
        tn_cuda_operand *scratch = tn_cuda_scratch(
            split, tn_dim_times(s->slices, (int64_t)parts * s->width * BYTES_OF_A_TOTAL));
        const slicing joining = with_lanes(s, TN_MIN(s->lanes, TN_CUDA_WARP));
        add_reduce_kernel(offers, split, s, parts, scratch, false);
        add_reduce_kernel(offers, split, &joining, parts, scratch, true);
    }
    add_reduce_kernel(offers, tn_cuda_offer(offers, "reduce_%d_lanes", s->lanes), s, 1, NULL,
                      false);
}

void tn_cuda_offer_reduce(tn_cuda_offers *offers) {
    const slicing base = slice(offers, offers->node, offers->node->operation.attrs.reduce.axes);
    offer_each_lane_count(offers, &base, INT32_MAX, offer_reduce_with);
}

// ---- Normalise ----

static void offer_normalise_with(tn_cuda_offers *offers, const slicing *s) {
    const tn_normalise_attrs *attrs = &s->folder->operation.attrs.normalise;
    const int64_t kept = most_steps_of(s, s->lanes);
    const bool weighs = s->folder != offers->node;
    tn_cuda_candidate *candidate =
        tn_cuda_offer(offers, "normalise_%d_lanes%s", s->lanes, weighs ? "_weighing" : "");
    if (weighs) tn_cuda_cover(candidate, s->folder);
    tn_cuda_kernel *kernel = add_kernel(offers, candidate, "normalise", s, 1);
    tn_cuda_define(kernel, "KIND", attrs->kind);
    tn_cuda_define(kernel, "KEPT", kept <= MOST_KEPT / s->width ? kept : 0);
    tn_cuda_define(kernel, "WEIGHS", weighs);
    tn_cuda_define_type(kernel, "Normalised", s->folder->outputs[0]->type.dtype);
    tn_cuda_real(kernel, "epsilon", attrs->epsilon);
    // The kernel names the weights either way.
    tn_cuda_input(kernel, "Weights", offers->node->inputs[weighs], &s->space);
}

static void offer_normalise_of(tn_cuda_offers *offers, tn_node *normalise) {
    const slicing base = slice(offers, normalise, normalise->operation.attrs.normalise.axes);
    offer_each_lane_count(offers, &base, MOST_KEPT / 2 / base.width, offer_normalise_with);
}

void tn_cuda_offer_normalise(tn_cuda_offers *offers) {
    offer_normalise_of(offers, offers->node);
}

void tn_cuda_offer_expectation(tn_cuda_offers *offers) {
    enum { CHANNELS = 1 << 1 };
    const tn_node *conv = offers->node;
    tn_node *normalise = tn_cuda_private_producer(conv->inputs[0], TN_NORMALISE, conv);
    if (normalise && normalise->operation.attrs.normalise.axes == CHANNELS &&
        normalise->operation.expr.count == 0 && tn_cuda_is_pointwise(conv) &&
        tn_dim_is(conv->outputs[0]->type.dims[1], 1))
        offer_normalise_of(offers, normalise);
}
