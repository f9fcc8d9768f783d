// Gathers the layers that a back end asks for.
#include <string.h>

#include "backend/draft.h"

static tn_graph *graph_of(const tn_layer_draft *layer) {
    return layer->drafts->selection.graph;
}

static tn_dim constant_dim(tn_graph *graph, int64_t value) {
    return tn_dim_of(&graph->module->dims, value);
}

tn_node_cover *tn_drafts_cover(const tn_drafts *drafts, const tn_node *node) {
    return tn_table_find(&drafts->covers, (const void *)&node, sizeof(const tn_node *));
}

static tn_layer_draft *new_layer(tn_drafts *drafts, tn_layer_kind kind, const char *kernel) {
    tn_graph *graph = drafts->selection.graph;
    tn_layer_draft *layer = TN_GRAPH_ARRAY(graph, tn_layer_draft, 1);
    if (!layer || !tn_graph_keep(graph, TN_LIST_PUSH(&drafts->layers, layer)))
        return &drafts->stand_in;
    *layer = (tn_layer_draft){.drafts = drafts,
                              .kind = kind,
                              .kernel = tn_graph_copy(graph, kernel, strlen(kernel) + 1, 1)};
    return layer;
}

tn_layer_draft *tn_select_layer(tn_selection *selection, tn_node *node, const char *kernel) {
    tn_drafts *drafts = (tn_drafts *)selection;
    tn_layer_draft *layer = new_layer(drafts, TN_LAYER_KERNEL, kernel);
    tn_layer_cover(layer, node);
    if (tn_graph_failed(selection->graph)) return layer;
    tn_node_cover *cover = tn_drafts_cover(drafts, node);
    if (!cover) {
        tn_reject(selection->graph, TN_INTERNAL_ERROR, "'%s' needs no layer", tn_node_name(node));
        return layer;
    }
    *(cover->last ? &cover->last->next : &cover->first) = layer;
    cover->last = layer;
    return layer;
}

void tn_layer_cover(tn_layer_draft *layer, tn_node *node) {
    if (tn_graph_failed(graph_of(layer))) return;
    tn_node_cover *cover = tn_drafts_cover(layer->drafts, node);
    if (cover) cover->covered = true;
    tn_graph_keep(graph_of(layer), TN_LIST_PUSH(&layer->nodes, node));
}

bool tn_is_covered(const tn_selection *selection, const tn_node *node) {
    const tn_node_cover *cover = tn_drafts_cover((const tn_drafts *)selection, node);
    return cover && cover->covered;
}

void tn_select_done(tn_selection *selection, const tn_node *node) {
    if (tn_is_covered(selection, node))
        tn_folded_release(&((tn_drafts *)selection)->folded, selection->graph->module, node);
}

static size_t add_operand(tn_layer_draft *layer, const tn_operand_draft *operand) {
    const size_t position = layer->operands.count;
    if (tn_graph_failed(graph_of(layer))) return position;
    tn_graph_keep(graph_of(layer), TN_LIST_PUSH(&layer->operands, *operand));
    return position;
}

// Stores the elements of `shape`, which is the constant's own or its compact form.
static tn_status store_constant(tn_layer_draft *layer, const tn_tensor *shape,
                                tn_operand_draft *operand) {
    tn_graph *graph = graph_of(layer);
    const tn_tensor dense = tn_tensor_dense(NULL, shape->dtype, shape->rank, shape->dims);
    operand->weights_count = constant_dim(graph, tn_tensor_count(shape));
    operand->place = (tn_place){.offset = constant_dim(graph, 0)};
    for (int axis = 0; axis < shape->rank; axis++) {
        const bool repeats = !tn_dim_is(operand->type.dims[axis], shape->dims[axis]);
        operand->place.strides[axis] = constant_dim(graph, repeats ? 0 : dense.strides[axis]);
    }
    return tn_weight_pool_add(layer->drafts->weights, shape, &operand->weights_piece);
}

static size_t add_value(tn_layer_draft *layer, const tn_value *value, tn_access access) {
    tn_graph *graph = graph_of(layer);
    if (tn_graph_failed(graph)) return layer->operands.count;
    tn_operand_draft operand = {.access = access,
                                .identity = value,
                                .name = value->name,
                                .type = value->type,
                                .place = value->place};
    if (value->constant) {
        const bool strided = layer->kind == TN_LAYER_KERNEL || layer->kind == TN_LAYER_REFERENCE;
        const tn_tensor shape = strided ? tn_tensor_compact(value->constant) : *value->constant;
        tn_graph_keep(graph, store_constant(layer, &shape, &operand));
    } else if (!value->place.storage) {
        tn_reject(graph, TN_INTERNAL_ERROR, "an operand of %s has no place", layer->kernel);
    }
    return add_operand(layer, &operand);
}

size_t tn_layer_read(tn_layer_draft *layer, const tn_value *value) {
    return add_value(layer, value, TN_ACCESS_READ);
}

size_t tn_layer_write(tn_layer_draft *layer, const tn_value *value) {
    return add_value(layer, value, TN_ACCESS_WRITE);
}

size_t tn_layer_weights(tn_layer_draft *layer, size_t size, void **data) {
    tn_graph *graph = graph_of(layer);
    const tn_dim count = constant_dim(graph, (int64_t)size);
    tn_operand_draft operand = {
        .access = TN_ACCESS_PACKED,
        .type = {.dtype = TN_UINT8, .rank = 1, .dims = {count}},
        .place = {.offset = constant_dim(graph, 0), .strides = {constant_dim(graph, 1)}},
        .weights_count = count};
    *data = NULL;
    if (!tn_graph_failed(graph))
        tn_graph_keep(graph, tn_weight_pool_claim(layer->drafts->weights, size,
                                                  &operand.weights_piece, data));
    return add_operand(layer, &operand);
}

tn_value *tn_select_temporary(tn_selection *selection, const tn_type *type) {
    tn_graph *graph = selection->graph;
    tn_value *value = tn_graph_new_value(graph, type);
    tn_storage *storage = TN_GRAPH_ARRAY(graph, tn_storage, 1);
    if (!storage || tn_graph_failed(graph)) return value;
    *storage = (tn_storage){
        .kind = TN_STORAGE_SCRATCH, .dtype = type->dtype, .count = tn_type_count(graph, type)};
    value->place = (tn_place){.storage = storage, .offset = constant_dim(graph, 0)};
    for (int axis = 0; axis < type->rank; axis++)
        value->place.strides[axis] = tn_type_span(graph, type, axis + 1, type->rank);
    return value;
}

size_t tn_layer_scratch(tn_layer_draft *layer, tn_dim size) {
    const tn_type type = {.dtype = TN_UINT8, .rank = 1, .dims = {size}};
    return add_value(layer, tn_select_temporary(&layer->drafts->selection, &type),
                     TN_ACCESS_SCRATCH);
}

size_t tn_layer_param(tn_layer_draft *layer, tn_dim dim) {
    const size_t position = layer->params.count;
    if (tn_graph_failed(graph_of(layer))) return position;
    tn_graph_keep(graph_of(layer), TN_LIST_PUSH(&layer->params, dim));
    return position;
}

void tn_layer_configure(tn_layer_draft *layer, const void *config, size_t size) {
    layer->config = (tn_blob){tn_graph_copy(graph_of(layer), config, size, 1), size};
}

size_t tn_select_blob(tn_selection *selection, const void *bytes, size_t size) {
    tn_drafts *drafts = (tn_drafts *)selection;
    tn_graph *graph = selection->graph;
    size_t *number = tn_table_find(&drafts->blob_numbers, bytes, size);
    if (number) return *number;
    number = TN_GRAPH_ARRAY(graph, size_t, 1);
    const tn_blob blob = {tn_graph_copy(graph, bytes, size, 1), size};
    if (!number || !blob.data) return 0;
    *number = drafts->blobs.count;
    if (tn_graph_keep(graph, TN_LIST_PUSH(&drafts->blobs, blob)))
        tn_graph_keep(graph, tn_table_put(&drafts->blob_numbers, blob.data, size, number));
    return *number;
}

// TN_LAYER_KERNEL for the nodes that need no layer at all, too.
static tn_layer_kind kind_of(const tn_node *node) {
    switch (node->operation.primitive) {
    case TN_CUSTOM: return TN_LAYER_PLUGIN;
    case TN_READ: return TN_LAYER_READ;
    case TN_IF: return TN_LAYER_IF;
    case TN_LOOP: return TN_LAYER_LOOP;
    case TN_EXIT: return TN_LAYER_EXIT;
    case TN_VIEW:
    case TN_RESHAPE:
    case TN_CONCAT: return TN_LAYER_KERNEL;
    default: return TN_LAYER_REFERENCE;
    }
}

tn_layer_draft *tn_draft_engine_layer(tn_drafts *drafts, const tn_graph *graph,
                                      const tn_node *node) {
    if (!node) {
        tn_layer_draft *entry = new_layer(drafts, TN_LAYER_ENTRY, "entry");
        for (size_t i = 0; i < graph->input_count; i++) tn_layer_write(entry, graph->inputs[i]);
        return entry;
    }
    const tn_layer_kind kind = kind_of(node);
    if (kind == TN_LAYER_KERNEL) return NULL;
    const char *primitive = tn_primitive_of(node->operation.primitive)->name;
    tn_layer_draft *layer =
        new_layer(drafts, kind, kind == TN_LAYER_REFERENCE ? "reference" : primitive);
    tn_layer_cover(layer, (tn_node *)node);
    if (node->custom) layer->config = *(const tn_blob *)node->custom;
    for (size_t i = 0; i < node->input_count; i++) tn_layer_read(layer, node->inputs[i]);
    for (size_t i = 0; i < node->output_count; i++) tn_layer_write(layer, node->outputs[i]);
    for (size_t i = 0; i < node->param_count; i++) tn_layer_param(layer, node->params[i]);
    for (size_t i = 0; kind == TN_LAYER_READ && i < node->bind_count; i++)
        tn_layer_param(layer, node->binds[i]);
    return layer;
}

typedef TN_LIST(tn_node *) node_list;

// NOLINTNEXTLINE(misc-no-recursion): bodies nest no deeper than the network's subgraphs
static tn_status offer_nodes(tn_drafts *drafts, tn_graph *graph, node_list *nodes) {
    TN_EACH_NODE (node, graph) {
        for (size_t i = 0; i < TN_COUNT_OF(node->bodies); i++)
            if (node->bodies[i]) TN_TRY(offer_nodes(drafts, node->bodies[i], nodes));
        if (kind_of(node) != TN_LAYER_REFERENCE) continue;
        tn_node_cover *cover = TN_GRAPH_ARRAY(graph, tn_node_cover, 1);
        if (!cover) return tn_graph_status(graph);
        *cover = (tn_node_cover){.node = node, .order = nodes->count};
        TN_TRY(tn_table_put(&drafts->covers, (const void *)&cover->node, sizeof(const tn_node *),
                            cover));
        TN_TRY(TN_LIST_PUSH(nodes, node));
    }
    return TN_OK;
}

// Generous, as untouched room is free: packing widens, pads and, for Winograd, multiplies by four.
static size_t likely_weights_size(const node_list *nodes) {
    enum { BYTES_FOR_ELEMENT = 16, BYTES_FOR_CONSTANT = 1024 };
    size_t size = 0;
    for (size_t i = 0; i < nodes->count; i++)
        for (size_t j = 0; j < nodes->items[i]->input_count; j++) {
            const tn_tensor *constant = nodes->items[i]->inputs[j]->constant;
            if (!constant) continue;
            const tn_tensor stored = tn_tensor_compact(constant);
            const size_t factor = nodes->items[i]->operation.primitive == TN_CONV
                                      ? BYTES_FOR_ELEMENT
                                      : BYTES_FOR_ELEMENT / 2;
            size += (size_t)tn_tensor_count(&stored) * factor + BYTES_FOR_CONSTANT;
        }
    return size;
}

static void release_drafts(tn_drafts *drafts) {
    for (size_t i = 0; i < drafts->layers.count; i++) {
        tn_layer_draft *layer = drafts->layers.items[i];
        tn_free((void *)layer->nodes.items);
        tn_free(layer->operands.items);
        tn_free((void *)layer->params.items);
    }
    tn_free((void *)drafts->layers.items);
    tn_free(drafts->blobs.items);
    tn_table_release(&drafts->covers);
    tn_table_release(&drafts->blob_numbers);
}

tn_status tn_program_build(const tn_backend_calls *backend, const tn_selection *request,
                           tn_weight_pool *weights, tn_program *out) {
    tn_drafts drafts = {.selection = *request, .weights = weights};
    drafts.stand_in.drafts = &drafts;
    node_list nodes = {0};
    tn_status status = offer_nodes(&drafts, request->graph, &nodes);
    drafts.selection.nodes = nodes.items;
    drafts.selection.node_count = nodes.count;
    if (status == TN_OK) status = tn_folded_count(request->graph, &drafts.folded);
    if (status == TN_OK) status = tn_weight_pool_expect(weights, likely_weights_size(&nodes));
    if (status == TN_OK) status = backend->select(&drafts.selection);
    if (status == TN_OK) status = tn_graph_status(request->graph);
    if (status == TN_OK) status = tn_assemble(&drafts, out);
    tn_free((void *)nodes.items);
    release_drafts(&drafts);
    return status;
}
