#include "backend/cpu/routines/sink.h"

#include "backend/cpu/routines/epilogue.h"

static const tn_cpu_walk *walk_of(const tn_cpu_evaluator *evaluator, const tn_tensor *input) {
    const tn_cpu_walk *walk = evaluator->walks + 1;
    while (walk->tensor != input) walk++;
    return walk;
}

static bool is_set(const tn_cpu_floats *leaf) {
    return leaf->tensor || leaf->floats;
}

static tn_status find_floats(const tn_cpu_step *step, const tn_term *term, int64_t columns,
                             tn_cpu_floats *leaf) {
    if (!term) return TN_OK;
    if (term->op == TN_OP_INPUT) {
        leaf->tensor = &step->operands[term->index];
        return TN_OK;
    }
    float *floats = TN_ARENA_ARRAY(step->arena, float, (size_t)columns);
    if (!floats) return tn_out_of_memory("a bias");
    for (int64_t i = 0; i < columns; i++) floats[i] = (float)term->constant.f;
    leaf->floats = floats;
    return TN_OK;
}

// The distance between the rows of a leaf. The sink stays direct only if kernels can read them.
static int64_t pitch_of(tn_cpu_sink *sink, const tn_cpu_step *step, const tn_term *term) {
    if (term->op != TN_OP_INPUT) return 0;
    const tn_cpu_walk *walk = walk_of(&sink->evaluator, &step->operands[term->index]);
    sink->is_direct &= tn_cpu_has_float_rows(&sink->evaluator.grid, walk);
    return walk->steps[1];
}

// Makes `term` the bias or the residual, or finds that the sink cannot be direct.
static tn_status bind(tn_cpu_sink *sink, const tn_cpu_step *step, const tn_term *term,
                      bool comes_last) {
    if (!term || !sink->is_direct) return TN_OK;
    const int64_t pitch = pitch_of(sink, step, term), columns = sink->evaluator.grid.dims[0];
    if (pitch == 0 && !comes_last && !is_set(&sink->bias))
        return find_floats(step, term, columns, &sink->bias);
    sink->is_direct &= !is_set(&sink->residual);
    sink->store.residual_pitch = pitch;
    sink->store.residual_last = comes_last;
    return find_floats(step, term, columns, &sink->residual);
}

static bool match(tn_cpu_sink *sink, const tn_expr *expr, tn_cpu_common_epilogue *epilogue) {
    const bool is_common = tn_cpu_match_epilogue(expr, epilogue);
    sink->store = (tn_cpu_store){
        .activation = epilogue->activation, .low = epilogue->low, .high = epilogue->high};
    return is_common;
}

tn_status tn_cpu_sink_init(tn_cpu_sink *sink, tn_cpu_step *step, const tn_cpu_order *order) {
    const tn_cpu_stage *stage = &step->layer->stages[step->layer->stage_count - 1];
    const tn_operation *operation = &stage->operation;
    *sink = (tn_cpu_sink){.y = tn_cpu_output(step)};
    const tn_term result = {.op = TN_OP_RESULT, .dtype = (uint8_t)operation->result_type};
    const bool sums_integers = stage->words == TN_WORDS_PAIRS || stage->words == TN_WORDS_QUADS;
    const tn_cpu_evaluator_spec spec = {.expr = operation->expr.count > 0 ? operation->expr
                                                                          : (tn_expr){&result, 1},
                                        .dims = sink->y->dims,
                                        .order = *order,
                                        .output = sink->y,
                                        .buffer_type = sums_integers ? TN_INT32 : TN_FLOAT32};
    TN_TRY(tn_cpu_evaluator_init(&sink->evaluator, step, &spec));

    const tn_cpu_grid *grid = &sink->evaluator.grid;
    const tn_cpu_walk *y = &sink->evaluator.walks[0];
    tn_cpu_common_epilogue epilogue;
    sink->is_direct = match(sink, &operation->expr, &epilogue) && grid->rank == 2 &&
                      operation->result_type == TN_FLOAT32 && tn_cpu_has_float_rows(grid, y);
    sink->store.pitch = y->steps[1];
    if (epilogue.slope && pitch_of(sink, step, epilogue.slope) != 0) sink->is_direct = false;
    TN_TRY(find_floats(step, epilogue.slope, grid->dims[0], &sink->slopes));
    TN_TRY(bind(sink, step, epilogue.before[1], false));
    TN_TRY(bind(sink, step, epilogue.before[0], false));
    return bind(sink, step, epilogue.after, true);
}

tn_status tn_cpu_inner_sink_init(tn_cpu_sink *sink, tn_cpu_step *step, const tn_cpu_stage *stage) {
    tn_cpu_common_epilogue epilogue;
    *sink = (tn_cpu_sink){0};
    sink->is_direct = match(sink, &stage->operation.expr, &epilogue);
    TN_TRY(find_floats(step, epilogue.slope, stage->output_channels, &sink->slopes));
    return find_floats(step, epilogue.before[0], stage->output_channels, &sink->bias);
}

static const float *address_of(const tn_cpu_floats *leaf, int64_t offset) {
    const float *floats = leaf->tensor ? leaf->tensor->data : leaf->floats;
    return floats ? floats + offset : NULL;
}

tn_cpu_store tn_cpu_sink_store(const tn_cpu_sink *sink, int64_t row, int64_t column) {
    tn_cpu_store store = sink->store;
    if (sink->y) store.y = (float *)sink->y->data + row * store.pitch + column;
    store.bias = address_of(&sink->bias, column);
    store.slopes = address_of(&sink->slopes, column);
    store.residual = address_of(&sink->residual, row * store.residual_pitch + column);
    return store;
}

tn_cpu_store tn_cpu_sink_open(const tn_cpu_sink *sink, const tn_cpu_region *region) {
    if (!sink->is_direct) return (tn_cpu_store){.y = region->buffer, .pitch = region->pitch};
    tn_cpu_store store = tn_cpu_sink_store(sink, region->rows.begin, region->columns.begin);
    store.pitch *= region->skipped_rows + 1;
    store.residual_pitch *= region->skipped_rows + 1;
    return store;
}

void tn_cpu_sink_close(const tn_cpu_sink *sink, const tn_cpu_region *region, char *workspace) {
    if (!sink->is_direct) tn_cpu_evaluate(&sink->evaluator, region, workspace);
}

void tn_cpu_sink_put(const tn_cpu_sink *sink, const tn_cpu_region *region, char *workspace) {
    if (!sink->is_direct || sink->evaluator.only_copies) {
        tn_cpu_evaluate(&sink->evaluator, region, workspace);
        return;
    }
    const tn_cpu_store store = tn_cpu_sink_open(sink, region);
    sink->evaluator.kernels->finish(region->buffer, region->pitch, region->rows.count,
                                    region->columns.count, &store);
}
