// A node's attributes, as lower/operator.h offers them.
#include <inttypes.h>
#include <string.h>

#include "lower/scope.h"

// In a function, an attribute may stand for one of the call's, or for the function's default.
static const tn_onnx_attribute *find(const tn_lowering *op, const char *name) {
    const tn_onnx_attribute *attribute = tn_find_attribute(&op->node->attributes, name);
    if (!attribute || !attribute->reference) return attribute;
    const tn_scope *scope = op->scope;
    if (!scope->function) return NULL;
    const tn_onnx_attribute *passed = find(scope->call, attribute->reference);
    if (!passed) passed = tn_find_attribute(&scope->function->defaults, attribute->reference);
    return passed && !passed->reference ? passed : NULL;
}

bool tn_has_attribute(tn_lowering *op, const char *name) {
    return find(op, name) != NULL;
}

bool tn_expect_attribute(tn_lowering *op, const char *name) {
    if (!find(op, name)) tn_invalid(op, "the attribute '%s' is missing", name);
    return !tn_stopped(op);
}

const tn_onnx_attribute *tn_attribute(tn_lowering *op, const char *name, tn_attribute_kind kind) {
    static const char *const kinds[] = {
        [TN_ATTRIBUTE_FLOAT] = "a float",           [TN_ATTRIBUTE_INT] = "an integer",
        [TN_ATTRIBUTE_STRING] = "a string",         [TN_ATTRIBUTE_TENSOR] = "a tensor",
        [TN_ATTRIBUTE_GRAPH] = "a graph",           [TN_ATTRIBUTE_FLOATS] = "a list of floats",
        [TN_ATTRIBUTE_INTS] = "a list of integers", [TN_ATTRIBUTE_STRINGS] = "a list of strings",
    };
    const tn_onnx_attribute *attribute = find(op, name);
    if (!attribute || attribute->kind == kind) return attribute;
    tn_invalid(op, "the attribute '%s' must be %s", name, kinds[kind]);
    return NULL;
}

int64_t tn_attribute_int(tn_lowering *op, const char *name, int64_t fallback) {
    const tn_onnx_attribute *attribute = tn_attribute(op, name, TN_ATTRIBUTE_INT);
    return attribute ? attribute->ints.items[0] : fallback;
}

float tn_attribute_float(tn_lowering *op, const char *name, float fallback) {
    const tn_onnx_attribute *attribute = tn_attribute(op, name, TN_ATTRIBUTE_FLOAT);
    return attribute ? attribute->floats.items[0] : fallback;
}

const char *tn_attribute_string(tn_lowering *op, const char *name, const char *fallback) {
    const tn_onnx_attribute *attribute = tn_attribute(op, name, TN_ATTRIBUTE_STRING);
    return attribute ? attribute->strings.items[0].data : fallback;
}

tn_ints tn_attribute_ints(tn_lowering *op, const char *name) {
    const tn_onnx_attribute *attribute = tn_attribute(op, name, TN_ATTRIBUTE_INTS);
    return attribute ? (tn_ints){attribute->ints.items, attribute->ints.count, true} : (tn_ints){0};
}

int tn_attribute_choice(tn_lowering *op, const char *name, const char *const *choices) {
    const char *chosen = tn_attribute_string(op, name, "");
    for (int i = 0; choices[i]; i++)
        if (!*chosen || strcmp(chosen, choices[i]) == 0) return i;
    tn_invalid(op, "the attribute '%s' cannot be '%s'", name, chosen);
    return 0;
}

tn_dtype tn_attribute_dtype(tn_lowering *op, const char *name, tn_dtype fallback) {
    const int64_t number = tn_attribute_int(op, name, fallback);
    if (number == fallback) return fallback;
    if (number <= 0 || number > INT32_MAX)
        tn_invalid(op, "the attribute '%s', %" PRId64 ", is not a type", name, number);
    else if (tn_dtype_size((tn_dtype)number)) return (tn_dtype)number;
    else tn_unsupported(op, "the type %s is not supported", tn_onnx_type_name((tn_dtype)number));
    return TN_FLOAT32;
}
