/// Tenon's C ABI. A model travels network -> builder -> plan -> runtime -> engine -> context;
/// tn_engine_open and tn_context_run are the short way through.
///
/// These rules hold for every function, and its own comment adds to them.
///
/// Ownership. A handle that comes back through `out` is the caller's, to be passed once to the
/// matching destroy function, which accepts null. Objects keep alive what they were made from, so
/// they may be destroyed in any order. Strings are UTF-8. Strings and structs that are passed in
/// are copied; strings that come back belong to the object that was asked, and live as long as it.
///
/// Threading. A function that takes a const handle may be called from many threads at once. Any
/// other needs that handle to itself, unless it says that it is thread-safe.
///
/// Errors. A failed call returns a status, leaves its cause in tn_last_error and sets a handle in
/// `out` to null. Any call that returns a status may fail with TN_INVALID_ARGUMENT (a null, an
/// unknown name, an index out of range) or TN_OUT_OF_MEMORY. A function that returns a plain value
/// cannot fail, and gives zero or null for a null handle.
///
/// Growth. A struct that starts with `struct_size` may gain fields at its end. Start from
/// `{.struct_size = sizeof value}`, also where the library fills it in. Zero is always the default,
/// and null stands for a struct of defaults. Any other struct says whether it is fixed for good: if
/// so, its size and fields never change, and arrays of it may be indexed as usual.
#ifndef TENON_TENON_H
#define TENON_TENON_H

#include "tenon/base.h"
#include "tenon/builder.h"
#include "tenon/callback.h"
#include "tenon/construct.h"
#include "tenon/context.h"
#include "tenon/device.h"
#include "tenon/engine.h"
#include "tenon/environment.h"
#include "tenon/kernel.h"
#include "tenon/layer.h"
#include "tenon/network.h"
#include "tenon/plan.h"
#include "tenon/plugin.h"
#include "tenon/precision.h"
#include "tenon/tensor.h"

#endif
