// The operators on optional values, which from opset 18 on also take plain tensors. Those are all
// that can reach them here: a model with an optional input, or one that makes such a value, is
// refused.
#include "lower/operator.h"

static void lower_get_element(tn_lowering *op) {
    op->outputs[0] = op->inputs[0];
}

static void lower_has_element(tn_lowering *op) {
    op->outputs[0] = tn_integer(op->graph, TN_BOOL, op->inputs[0] != NULL);
}

static const tn_operator operators[] = {
    {"OptionalGetElement", lower_get_element, .since = 18, .inputs = {1, 1}},
    {"OptionalHasElement", lower_has_element, .since = 18, .inputs = {0, 1}},
};
TN_DEFINE_FAMILY(optional, "", operators);
