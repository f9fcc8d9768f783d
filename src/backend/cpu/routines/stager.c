#include "backend/cpu/routines/stager.h"

enum { SIGN_BIT = 0x80, INPUTS_WITH_ZERO_POINTS = 4 };

tn_cpu_stager tn_cpu_make_stager(const tn_cpu_step *step, const tn_cpu_order *order) {
    const tn_cpu_stage *first = step->layer->stages, *last = first + step->layer->stage_count - 1;
    const tn_tensor *x = step->operands, *zero_point = x + 1;
    tn_cpu_stager stager = {.step = step, .words = last->words, .quantised.dtype = x->dtype};
    if (first->operation.primitive == TN_MAP) {
        const tn_expr *expr = &first->operation.expr;
        const tn_term *term = &expr->terms[expr->count - 1];
        tn_cpu_peel_quantise(expr, &term, &stager.quantised);
        x = &step->operands[term->index];
        zero_point += tn_cpu_encoding_inputs(&stager.quantised);
    }
    tn_cpu_walk walks[2] = {tn_cpu_broadcasting_walk(x)};
    if (last->operation.own_inputs == INPUTS_WITH_ZERO_POINTS)
        walks[1] = tn_cpu_broadcasting_walk(zero_point);
    stager.grid = tn_cpu_make_grid(x->dims, order, walks, TN_COUNT_OF(walks));
    stager.x = walks[0];
    stager.zero_point = walks[1];
    return stager;
}

bool tn_cpu_needs_no_staging(const tn_cpu_stager *stager) {
    return stager->words == TN_WORDS_QUADS && stager->x.tensor->dtype == TN_UINT8 &&
           stager->x.steps[0] == 1 && stager->grid.dims[0] % 4 == 0;
}

static void *address_of(const tn_cpu_stager *stager, const tn_cpu_walk *walk,
                        const tn_cpu_position *position, int64_t column) {
    const int64_t offset = tn_cpu_offset(&stager->grid, walk, position) + column * walk->steps[0];
    return (char *)walk->tensor->data + offset * (int64_t)tn_dtype_size(walk->tensor->dtype);
}

static int32_t zero_point_at(const tn_cpu_stager *stager, const tn_cpu_position *position,
                             int64_t column) {
    const tn_cpu_walk *walk = &stager->zero_point;
    if (!walk->tensor) return 0;
    return (int32_t)tn_scalar_load(address_of(stager, walk, position, column), walk->tensor->dtype)
        .i;
}

uint8_t tn_cpu_staged_zero(const tn_cpu_stager *stager) {
    if (stager->words != TN_WORDS_QUADS) return 0;
    const int32_t zero_point = zero_point_at(stager, &(tn_cpu_position){{0}}, 0);
    return (uint8_t)(zero_point + (stager->quantised.dtype == TN_INT8 ? SIGN_BIT : 0));
}

void tn_cpu_stage_region(const tn_cpu_stager *stager, const tn_cpu_region *region) {
    const int64_t row_step = region->skipped_rows + 1, column = region->columns.begin;
    tn_cpu_staging block = {.x = {NULL, stager->x.steps[1] * row_step, stager->x.steps[0]},
                            .dtype = stager->x.tensor->dtype,
                            .quantised =
                                tn_cpu_read_encoding(&stager->quantised, stager->step->operands),
                            .columns = region->columns.count,
                            .words = stager->words,
                            .pitch = region->pitch};
    for (int64_t row = 0; row < region->rows.count; row += block.rows) {
        const tn_cpu_position at =
            tn_cpu_locate(&stager->grid, region->rows.begin + row * row_step);
        const int64_t run = TN_CEIL_DIV(stager->grid.dims[1] - at.index[1], row_step);
        block.rows = stager->zero_point.steps[1] ? 1 : TN_MIN(run, region->rows.count - row);
        block.x.data = address_of(stager, &stager->x, &at, column);
        block.zero_point = zero_point_at(stager, &at, column);
        block.y = (float *)region->buffer + row * region->pitch;
        stager->step->machine->narrow->stage(&block);
    }
}
