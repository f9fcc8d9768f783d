// Convolution of 8-bit integers, or of floats that are rounded to BF16, with constant weights.
#include "backend/cpu/routines/narrow_product.h"
#include "backend/cpu/routines/patch.h"

typedef struct narrow_conv {
    tn_cpu_narrow_product product;
    tn_cpu_patches patches;
    size_t patch_offset;
} narrow_conv;

static void read_region(const void *stager, const tn_cpu_region *region, char *workspace) {
    (void)workspace;
    tn_cpu_stage_region(stager, region);
}

static void run_task(const void *state, int64_t number, tn_cpu_worker *worker) {
    const narrow_conv *c = state;
    const tn_cpu_narrow_product *product = &c->product;
    const tn_cpu_patches *patches = &c->patches;
    const void **starts = (const void **)(worker->workspace + product->starts_offset);
    const tn_cpu_span panels = tn_cpu_take_piece(&product->panels, &number);
    const tn_cpu_patch patch = tn_cpu_patch_at(patches, number / product->groups);
    const int64_t group = number % product->groups,
                  channels = product->stage->input_channels / product->groups;
    if (worker->memo != number) {
        float *words = (float *)(worker->workspace + c->patch_offset);
        const tn_cpu_patch_source source = {.read = read_region,
                                            .state = &product->stager,
                                            .channels = {group * channels, channels},
                                            .padding = tn_cpu_staged_zero(&product->stager)};
        tn_cpu_fill_patch(patches, &patch, &source, words, worker->workspace);
        tn_cpu_list_outputs(patches, &patch, words, starts);
    }
    worker->memo = number;

    const tn_cpu_narrow_task task = {.rows = {starts, patches->segments, patch.rows.count,
                                              patches->segment_count, patches->segment_words,
                                              .extra_count = 0},
                                     .first_row = patch.rows.begin,
                                     .group = group,
                                     .panels = panels};
    tn_cpu_narrow_multiply_task(product, &task, worker->workspace);
}

static tn_status prepare(tn_cpu_step *step) {
    const tn_cpu_stage *stage = &step->layer->stages[step->layer->stage_count - 1];
    const tn_conv_attrs *attrs = &stage->operation.attrs.conv;
    const tn_tensor *y = tn_cpu_output(step);
    const tn_cpu_order order = tn_cpu_channels_last(y->rank);
    const tn_tensor *x = tn_cpu_make_stager(step, &order).x.tensor;
    int64_t taps = 1;
    bool keeps_pixels = attrs->groups == 1;
    for (int axis = 0; axis < y->rank - 2; axis++) {
        taps *= attrs->window.size[axis];
        keeps_pixels &= attrs->window.stride[axis] == 1 && x->dims[2 + axis] == y->dims[2 + axis] &&
                        step->params[stage->first_param + axis].i == 0;
    }
    if (taps == 1 && keeps_pixels) return tn_cpu_prepare_narrow_rows(step, &order);

    TN_CPU_NEW_STATE(narrow_conv, c, step);
    tn_cpu_narrow_product *product = &c->product;
    tn_cpu_patches *patches = &c->patches;
    TN_TRY(tn_cpu_narrow_product_init(product, step, &order, taps, attrs->groups));
    *patches = tn_cpu_describe_patches(step, stage, x, product->depth / taps);
    TN_TRY(tn_cpu_cut_patches(patches, step,
                              tn_cpu_narrow_task_rows(product, tn_cpu_words_per_output(patches))));
    tn_cpu_narrow_cut_panels(product, step, patches->count * product->groups, patches->most_outputs,
                             patches->segment_count);
    c->patch_offset = tn_cpu_reserve(step, 4 * patches->plane_count * patches->plane_words +
                                               TN_CPU_STAGING_OVERRUN);
    step->run_task = run_task;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_narrow_conv = {"narrow_conv", prepare};
