// The memory planner: orders one segment's launches by their data, and lays out its temporaries.
#ifndef TN_ENGINE_PLANNER_H
#define TN_ENGINE_PLANNER_H

#include "backend/program.h"

// One operand's use of an extent.
typedef struct tn_touch {
    size_t launch, extent;
    tn_access access;
} tn_touch;

typedef struct tn_extent {
    size_t size;
    bool movable;  // the planner is to place it
    size_t offset; // its answer
} tn_extent;

typedef struct tn_memory_problem {
    tn_launch *launches; // at most TN_MAX_SEGMENT_LAYERS
    size_t launch_count;
    const tn_touch *touches; // in order of launch
    size_t touch_count;
    tn_extent *extents; // each is touched
    size_t extent_count;

    // Whether launches that do not await each other may run at once. If so, their `awaited` lists
    // are filled in, and two extents share memory only where those lists already order every use of
    // one before every use of the other: reuse costs a branch its freedom only where that
    // freedom would take much more memory.
    bool branches;
} tn_memory_problem;

// Bytes of the movable extents.
typedef struct tn_memory_need {
    size_t size;  // as they were placed
    size_t least; // the most that are alive at once, in the launches' own order: no plan needs less
} tn_memory_need;

// `arena` receives the `awaited` lists.
tn_status tn_plan_memory(const tn_memory_problem *problem, tn_arena *arena, tn_memory_need *need);

#endif
