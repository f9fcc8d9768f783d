// Timings that outlive a build: in the caller's own cache, or in the cache folder.
#ifndef TN_ENGINE_TIMING_CACHE_H
#define TN_ENGINE_TIMING_CACHE_H

#include "backend/timings.h"
#include "engine/api.h"
#include "tenon/builder.h"

struct tn_timing_cache {
    tn_holds holds;
    tn_timings timings;
};

// One build's use of the cache folder.
typedef struct tn_disk_cache {
    char *folder;       // null if there is none to use
    char *timings_path; // null if they are not kept there
    tn_timings timings;
    size_t loaded_count;
} tn_disk_cache;

// A cache that is missing or damaged is an empty one.
tn_status tn_disk_cache_open(tn_disk_cache *cache, const tn_build_options *options,
                             bool with_timings);

// Saves what was learnt, even by a build that then failed. Not being able to is only logged.
void tn_disk_cache_close(tn_disk_cache *cache, const tn_log *log);

#endif
