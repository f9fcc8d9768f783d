// Values that are known before they are computed: constants, and the results of shape arithmetic.

#include "ir/build.h"

tn_dim tn_dim_in(tn_graph *graph, int64_t value) {
    return tn_dim_of(&graph->module->dims, value);
}

tn_value *tn_constant(tn_graph *graph, const tn_tensor *tensor) {
    const tn_type type = tn_type_static(graph, tensor->dtype, tensor->rank, tensor->dims);
    const tn_tensor *kept = tn_graph_copy(graph, tensor, 1, sizeof *tensor);
    tn_value *value = tn_graph_new_value(graph, &type);
    if (!tn_graph_failed(graph)) value->constant = kept;
    return value;
}

static void *allocate_constant(tn_graph *graph, size_t count, size_t element_size) {
    if (count <= TN_MAX_ELEMENTS) return tn_graph_alloc(graph, count, element_size);
    void *data = tn_zalloc_array(count, element_size);
    const tn_constant_memory memory = {data, count * element_size};
    tn_relief_count(&graph->module->relief, memory.size);
    if (data && TN_LIST_PUSH(&graph->module->constants, memory) == TN_OK) return data;
    tn_free(data);
    tn_reject(graph, TN_OUT_OF_MEMORY, "out of memory for a constant of %zu elements", count);
    return NULL;
}

tn_value *tn_new_constant(tn_graph *graph, const tn_type *type, void **data) {
    *data = NULL;
    if (tn_graph_failed(graph)) return &graph->module->stand_in;
    const tn_tensor tensor =
        tn_type_tensor(type, allocate_constant(graph, (size_t)tn_type_typical_count(type),
                                               tn_dtype_size(type->dtype)));
    tn_value *value = tn_constant(graph, &tensor);
    if (!tn_graph_failed(graph)) *data = tensor.data;
    return value;
}

static tn_value *scalar(tn_graph *graph, tn_dtype dtype, tn_scalar value, tn_dtype value_type) {
    void *data = NULL;
    tn_value *constant = tn_new_constant(graph, &(tn_type){.dtype = dtype}, &data);
    if (data) tn_scalar_store(data, dtype, tn_scalar_cast(value, value_type, dtype));
    return constant;
}

tn_value *tn_number(tn_graph *graph, tn_dtype dtype, double value) {
    return scalar(graph, dtype, (tn_scalar){.f = value}, TN_FLOAT64);
}

tn_value *tn_integer(tn_graph *graph, tn_dtype dtype, int64_t value) {
    return scalar(graph, dtype, (tn_scalar){.i = value}, TN_INT64);
}

tn_value *tn_from_dim(tn_graph *graph, tn_dim dim) {
    return tn_from_elements(graph, &(tn_type){.dtype = dim->dtype}, &dim);
}

tn_value *tn_from_elements(tn_graph *graph, const tn_type *type, const tn_dim *elements) {
    if (tn_graph_failed(graph)) return &graph->module->stand_in;
    const size_t count = (size_t)tn_type_typical_count(type);
    size_t constants = 0;
    while (constants < count && tn_dim_is_constant(elements[constants])) constants++;
    if (constants < count) {
        const tn_dim *kept = tn_graph_copy(graph, elements, count, sizeof(tn_dim));
        tn_value *value = tn_graph_new_value(graph, type);
        if (!tn_graph_failed(graph)) value->elements = kept;
        return value;
    }
    void *data = NULL;
    tn_value *value = tn_new_constant(graph, type, &data);
    for (size_t i = 0; data && i < count; i++)
        tn_scalar_store((char *)data + i * tn_dtype_size(type->dtype), type->dtype,
                        elements[i]->value);
    return value;
}

bool tn_is_uniform(const tn_value *value, tn_scalar *number) {
    if (!value->constant || tn_tensor_count(value->constant) == 0) return false;
    const tn_tensor stored = tn_tensor_compact(value->constant);
    *number = tn_tensor_item(&stored, 0);
    TN_EACH_INDEX (index, stored.rank, stored.dims)
        if (tn_tensor_get(&stored, index).u != number->u) return false;
    return true;
}
