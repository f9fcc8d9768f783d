#include "ir/operation.h"

#include "base/memory.h"
#include "ir/primitives/primitives.h"

const tn_primitive *tn_primitive_of(tn_primitive_id id) {
    static const tn_primitive custom = {.name = "custom"};
    static const tn_primitive exit = {.name = "exit"};
    static const tn_primitive *const primitives[TN_PRIMITIVE_COUNT] = {
        [TN_MAP] = &tn_primitive_map,
        [TN_VIEW] = &tn_primitive_view,
        [TN_RESHAPE] = &tn_primitive_reshape,
        [TN_CONCAT] = &tn_primitive_concat,
        [TN_GATHER] = &tn_primitive_gather,
        [TN_SCATTER] = &tn_primitive_scatter,
        [TN_REDUCE] = &tn_primitive_reduce,
        [TN_SCAN] = &tn_primitive_scan,
        [TN_MATMUL] = &tn_primitive_matmul,
        [TN_CONV] = &tn_primitive_conv,
        [TN_POOL] = &tn_primitive_pool,
        [TN_RESIZE] = &tn_primitive_resize,
        [TN_NORMALISE] = &tn_primitive_normalise,
        [TN_ATTENTION] = &tn_primitive_attention,
        [TN_SORT] = &tn_primitive_sort,
        [TN_NONZERO] = &tn_primitive_nonzero,
        [TN_NMS] = &tn_primitive_nms,
        [TN_READ] = &tn_primitive_read,
        [TN_IF] = &tn_primitive_if,
        [TN_LOOP] = &tn_primitive_loop,
        [TN_CUSTOM] = &custom,
        [TN_EXIT] = &exit,
    };
    return primitives[id];
}

tn_status tn_reference_run(const tn_call *call) {
    const tn_operation *operation = call->operation;
    const tn_primitive *primitive = tn_primitive_of(operation->primitive);
    if (!primitive->reference)
        return tn_fail(TN_INTERNAL_ERROR, "%s has no reference", primitive->name);
    if (operation->primitive == TN_MAP || !operation->expr.count) return primitive->reference(call);

    const tn_tensor *y = &call->outputs[0];
    void *data = tn_zalloc_array((size_t)tn_tensor_count(y), tn_dtype_size(operation->result_type));
    if (!data) return tn_out_of_memory("a reference's result");
    const tn_tensor result = tn_tensor_dense(data, operation->result_type, y->rank, y->dims);
    const tn_status status = primitive->reference(
        &(tn_call){operation, call->params, call->inputs, &result, operation->own_inputs, 1});
    if (status == TN_OK) {
        TN_EACH_INDEX (index, y->rank, y->dims)
            tn_tensor_set(y, index,
                          tn_expr_evaluate(&operation->expr, call->inputs, call->params, index,
                                           tn_tensor_get(&result, index)));
    }
    tn_free(data);
    return status;
}
