// Turns a network of ONNX operators into a graph of primitives.
#ifndef TN_LOWER_LOWER_H
#define TN_LOWER_LOWER_H

#include "base/log.h"
#include "base/progress.h"
#include "ir/graph.h"

struct tn_lowering;
struct tn_network;

// What is known of one input's shape beyond the model's own word. A rank of -1 in `min` adds
// nothing. A dimension whose bounds meet becomes a constant.
typedef struct tn_input_range {
    tn_shape min, typical, max;
} tn_input_range;

// A value that an earlier lowering lacked, whose contents are now given, and which lowers to a
// constant.
typedef struct tn_given_value {
    const char *name;
    tn_tensor tensor; // on the host; must outlive the module
} tn_given_value;

// The operators that the application adds. Tenon's own, and the model's functions, come first.
typedef struct tn_custom_operators {
    // Null if there is no such operator.
    const void *(*find)(void *user, const char *domain, const char *name, int opset);
    // Lowers a node as lower/operator.h describes, given what `find` returned.
    void (*lower)(struct tn_lowering *op, const void *custom);
    void *user;
} tn_custom_operators;

typedef struct tn_lower_options {
    const tn_input_range *ranges; // one for each input of the network, or null
    const tn_given_value *given;
    size_t given_count;
    const tn_custom_operators *custom; // may be null
    const tn_log *log;
    const tn_progress *progress;
} tn_lower_options;

// Ranks and axes are constant in the IR. Where a node gets them only at run time, lowering is
// *deferred*: the module then computes not the network's outputs but the values that it lacks,
// under their names. The caller runs it, adds them to `given` and lowers again.
//
// Either way, the module's inputs are all of the network's, in order, and it borrows the network's
// weights. An input whose rank neither the model nor `ranges` gives is TN_INVALID_STATE.
tn_status tn_lower(const struct tn_network *network, const tn_lower_options *options,
                   tn_module **out, bool *deferred);

// tn_network_unsupported, for a build that has `custom`, which may be null.
tn_status tn_list_unsupported(const struct tn_network *network, const tn_custom_operators *custom,
                              void (*report)(void *user, const char *problem), void *user);

#endif
