// Turns layer drafts into a program: orders them, cuts segments and turns dimensions into formulas.
#include "backend/draft.h"
#include "backend/schedule.h"
#include "base/checked.h"

// What is known of a storage while its block is assembled. Its mark points here.
typedef struct storage_state {
    size_t area;
    const tn_node *last_writer;
} storage_state;

typedef struct assembler {
    tn_drafts *drafts;
    tn_graph *main;
    TN_LIST(tn_area) areas;
    TN_LIST(int64_t) typical_sizes; // of each area, in bytes
    TN_LIST(tn_layer) layers;
    TN_LIST(tn_step) steps;
    TN_LIST(tn_block) blocks;
    size_t slot_count;
    tn_table names, written;
    tn_schedule schedule;
} assembler;

static size_t add_area(assembler *self, tn_home home, size_t index, tn_dtype dtype, tn_dim count) {
    int64_t size = 0;
    if (!tn_checked_mul(count->typical, (int64_t)tn_dtype_size(dtype), &size)) size = INT64_MAX;
    tn_graph_keep(self->main, TN_LIST_PUSH(&self->typical_sizes, size));
    tn_graph_keep(self->main,
                  TN_LIST_PUSH(&self->areas, (tn_area){home, index, dtype, count->index}));
    return self->areas.count - 1;
}

static size_t weights_area(assembler *self, size_t piece, tn_dtype dtype, tn_dim count) {
    size_t offset = 0;
    if (!tn_graph_failed(self->main))
        tn_graph_keep(self->main, tn_weight_pool_locate(self->drafts->weights, piece, &offset));
    return add_area(self, TN_HOME_WEIGHTS, offset, dtype, count);
}

static size_t constant_area(assembler *self, const tn_storage *storage) {
    const tn_tensor all =
        tn_tensor_dense(storage->constant->data, storage->dtype, 1, &storage->count->value.i);
    size_t piece = 0;
    if (!tn_graph_failed(self->main))
        tn_graph_keep(self->main, tn_weight_pool_add(self->drafts->weights, &all, &piece));
    return weights_area(self, piece, storage->dtype, storage->count);
}

// A storage starts in the arena; tn_assign_slots moves it out if it outlives a step.
static storage_state *state_of(assembler *self, tn_storage *storage, bool in_main) {
    if (storage->mark) return storage->mark;
    storage_state *state = TN_GRAPH_ARRAY(self->main, storage_state, 1);
    if (!state) return NULL;
    tn_home home = TN_HOME_ARENA;
    if (in_main && storage->kind == TN_STORAGE_INPUT) home = TN_HOME_INPUT;
    if (in_main && storage->kind == TN_STORAGE_OUTPUT) home = TN_HOME_OUTPUT;
    state->area = storage->kind == TN_STORAGE_CONSTANT
                      ? constant_area(self, storage)
                      : add_area(self, home, storage->index, storage->dtype, storage->count);
    storage->mark = state;
    return state;
}

// Values are written once, so writes to one storage are to different elements, as with the parts of
// a concat. Only a back end's own layers for one node, or for one temporary, go over them again.
static tn_access kind_of_write(assembler *self, const tn_operand_draft *draft, storage_state *state,
                               const tn_node *node) {
    const void *key = (const void *)&draft->identity;
    const bool again = (node && state->last_writer == node) ||
                       tn_table_find(&self->written, key, sizeof(const tn_value *));
    tn_graph_keep(self->main, tn_table_put(&self->written, key, sizeof(const tn_value *), state));
    state->last_writer = node;
    return again ? TN_ACCESS_REWRITE : TN_ACCESS_WRITE;
}

static tn_operand make_operand(assembler *self, const tn_operand_draft *draft, const tn_node *node,
                               bool in_main) {
    tn_operand operand = {.name = draft->name,
                          .access = draft->access,
                          .dtype = draft->type.dtype,
                          .rank = draft->type.rank,
                          .offset = draft->place.offset->index};
    for (int axis = 0; axis < operand.rank; axis++) {
        operand.dims[axis] = draft->type.dims[axis]->index;
        operand.strides[axis] = draft->place.strides[axis]->index;
    }
    if (!draft->place.storage) {
        operand.area =
            weights_area(self, draft->weights_piece, operand.dtype, draft->weights_count);
        return operand;
    }
    storage_state *state = state_of(self, draft->place.storage, in_main);
    if (!state) return operand;
    operand.area = state->area;
    if (draft->access == TN_ACCESS_WRITE) operand.access = kind_of_write(self, draft, state, node);
    return operand;
}

static tn_layer make_layer(assembler *self, tn_layer_draft *draft, bool in_main) {
    const tn_node *node = draft->nodes.count ? draft->nodes.items[0] : NULL;
    tn_layer layer = {.kind = draft->kind,
                      .falls_back = draft->kind == TN_LAYER_REFERENCE,
                      .kernel = draft->kernel,
                      .config = draft->config};
    layer.operands.items = TN_GRAPH_ARRAY(self->main, tn_operand, draft->operands.count);
    layer.params.items = TN_GRAPH_ARRAY(self->main, tn_formula_id, draft->params.count);
    if (tn_graph_failed(self->main)) return layer;
    for (size_t i = 0; i < draft->operands.count; i++)
        layer.operands.items[layer.operands.count++] =
            make_operand(self, &draft->operands.items[i], node, in_main);
    for (size_t i = 0; i < draft->params.count; i++)
        layer.params.items[layer.params.count++] = draft->params.items[i]->index;
    tn_describe_layer(draft, &self->names, &layer);
    if (!node) return layer;

    if (draft->kind != TN_LAYER_KERNEL) {
        layer.operation = node->operation;
        layer.input_count = node->input_count;
        return layer;
    }
    // A fused layer goes by its heaviest primitive rather than by a map.
    for (size_t i = 0; i < draft->nodes.count && layer.operation.primitive == TN_MAP; i++)
        layer.operation.primitive = draft->nodes.items[i]->operation.primitive;
    return layer;
}

// A block under construction. Its bodies reach the program first, so that its own layers and steps
// lie together there.
typedef struct block_draft {
    const tn_graph *graph;
    TN_LIST(tn_layer) layers;
    TN_LIST(tn_step) steps; // `first_layer` counts from the block's
} block_draft;

static void add_layer(assembler *self, block_draft *block, const tn_layer *layer) {
    if (tn_graph_failed(self->main)) return;
    tn_step *last = block->steps.count ? &block->steps.items[block->steps.count - 1] : NULL;
    if (last && layer->kind == TN_LAYER_KERNEL && last->layer_count < TN_MAX_SEGMENT_LAYERS &&
        block->layers.items[last->first_layer].kind == TN_LAYER_KERNEL)
        last->layer_count++;
    else
        tn_graph_keep(self->main,
                      TN_LIST_PUSH(&block->steps, (tn_step){.first_layer = block->layers.count,
                                                            .layer_count = 1}));
    tn_graph_keep(self->main, TN_LIST_PUSH(&block->layers, *layer));
}

static size_t assemble_block(assembler *self, const tn_graph *graph);

// NOLINTNEXTLINE(misc-no-recursion): bodies nest no deeper than the network's subgraphs
static void add_engine_layer(assembler *self, block_draft *block, const tn_node *node) {
    tn_layer_draft *draft = tn_draft_engine_layer(self->drafts, block->graph, node);
    if (!draft || tn_graph_failed(self->main)) return;
    tn_layer layer = make_layer(self, draft, block->graph == self->main);
    for (size_t i = 0; node && i < TN_COUNT_OF(node->bodies); i++)
        if (node->bodies[i]) layer.bodies[i] = assemble_block(self, node->bodies[i]);
    if (tn_graph_failed(self->main)) return;
    if (node && layer.kind == TN_LAYER_LOOP) {
        layer.first_stack = self->slot_count;
        self->slot_count += node->output_count - node->operation.attrs.loop.carried_count;
    }
    tn_schedule_bind(&self->schedule, &layer, block->steps.count);
    add_layer(self, block, &layer);
}

// NOLINTNEXTLINE(misc-no-recursion): as above
static void gather_layers(assembler *self, block_draft *block) {
    add_engine_layer(self, block, NULL);
    for (const tn_node *node = block->graph->first; node; node = node->next) {
        const tn_node_cover *cover = tn_drafts_cover(self->drafts, node);
        if (!cover || !cover->covered) {
            add_engine_layer(self, block, node);
            continue;
        }
        for (tn_layer_draft *draft = cover->first; draft; draft = draft->next) {
            const tn_layer layer = make_layer(self, draft, block->graph == self->main);
            add_layer(self, block, &layer);
        }
    }
}

// The program so far, in the assembler's own lists.
static tn_program current_program(const assembler *self) {
    return (tn_program){.areas = {self->areas.items, self->areas.count},
                        .layers = {self->layers.items, self->layers.count},
                        .steps = {self->steps.items, self->steps.count},
                        .blocks = {self->blocks.items, self->blocks.count},
                        .slot_count = self->slot_count};
}

static tn_status publish_block(assembler *self, const block_draft *draft) {
    const tn_block block = {self->steps.count, draft->steps.count};
    for (size_t i = 0; i < draft->steps.count; i++) {
        tn_step step = draft->steps.items[i];
        step.first_layer += self->layers.count;
        TN_TRY(TN_LIST_PUSH(&self->steps, step));
    }
    for (size_t i = 0; i < draft->layers.count; i++)
        TN_TRY(TN_LIST_PUSH(&self->layers, draft->layers.items[i]));
    TN_TRY(TN_LIST_PUSH(&self->blocks, block));

    tn_program program = current_program(self);
    TN_TRY(tn_assign_slots(&program, &block, self->typical_sizes.items));
    self->slot_count = program.slot_count;
    return tn_schedule_block(&self->schedule, &program, &block, draft->graph->checks);
}

// NOLINTNEXTLINE(misc-no-recursion): as above
static size_t assemble_block(assembler *self, const tn_graph *graph) {
    block_draft draft = {.graph = graph};
    tn_schedule_enter(&self->schedule);
    gather_layers(self, &draft);
    if (!tn_graph_failed(self->main)) tn_graph_keep(self->main, publish_block(self, &draft));
    tn_schedule_leave(&self->schedule);
    tn_free(draft.layers.items);
    tn_free(draft.steps.items);
    return self->blocks.count - 1;
}

// Layout may have left marks behind.
static void clear_mark(const tn_value *value) {
    if (value->place.storage) value->place.storage->mark = NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): as above
static void clear_marks(const tn_graph *graph) {
    for (size_t i = 0; i < graph->input_count; i++) clear_mark(graph->inputs[i]);
    TN_EACH_NODE (node, graph) {
        for (size_t i = 0; i < node->output_count; i++) clear_mark(node->outputs[i]);
        for (size_t i = 0; i < TN_COUNT_OF(node->bodies); i++)
            if (node->bodies[i]) clear_marks(node->bodies[i]);
    }
}

#define MOVE_TO_MODULE(graph, span, list)                                                          \
    ((span).count = (list).count,                                                                  \
     (span).items = tn_graph_copy(graph, (list).items, (list).count, sizeof *(list).items))

tn_status tn_assemble(tn_drafts *drafts, tn_program *out) {
    tn_graph *graph = drafts->selection.graph;
    assembler self = {.drafts = drafts, .main = graph};
    clear_marks(graph);
    if (tn_graph_keep(graph, tn_schedule_init(&self.schedule, graph))) assemble_block(&self, graph);

    *out = (tn_program){.slot_count = self.slot_count};
    tn_schedule_store_formulas(&self.schedule, out);
    MOVE_TO_MODULE(graph, out->areas, self.areas);
    MOVE_TO_MODULE(graph, out->layers, self.layers);
    MOVE_TO_MODULE(graph, out->steps, self.steps);
    MOVE_TO_MODULE(graph, out->blocks, self.blocks);
    MOVE_TO_MODULE(graph, out->blobs, drafts->blobs);

    tn_schedule_release(&self.schedule);
    tn_free(self.areas.items);
    tn_free(self.typical_sizes.items);
    tn_free(self.layers.items);
    tn_free(self.steps.items);
    tn_free(self.blocks.items);
    tn_table_release(&self.names);
    tn_table_release(&self.written);
    tn_graph_keep(graph, tn_dims_status(&graph->module->dims));
    return tn_graph_status(graph);
}
