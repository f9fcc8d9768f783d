// A plan may hold the vision kernels of an earlier release, which take these structs by their
// bytes.
#include <stddef.h>

#include "portable/pixels.h"
#include "portable/rows.h"

#define FROZEN(value, number) _Static_assert((value) == (number), "frozen in stored vision kernels")

FROZEN(offsetof(tnv_resize, source.shift), 28);
FROZEN(offsetof(tnv_resize, y.offset), 60);
FROZEN(offsetof(tnv_resize, target.is_bgr), 104);
FROZEN(offsetof(tnv_resize, antialias), 112);
FROZEN(offsetof(tnv_map, view.output), 44);
FROZEN(offsetof(tnv_map, threshold), 68);
FROZEN(offsetof(tnv_filter, confidence), 176);
FROZEN(sizeof(tnv_candidate), 28);
