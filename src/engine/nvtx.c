#include "engine/nvtx.h"

#ifdef TN_HAS_NVTX
#include <nvtx3/nvToolsExt.h>
static const bool has_nvtx = true;
#else
#define nvtxRangePushA(name) (void)(name)
#define nvtxRangePop() (void)0
static const bool has_nvtx = false;
#endif

bool tn_nvtx_wanted(const tn_log *log) {
    if (!tn_tracing("nvtx")) return false;
    if (!has_nvtx)
        tn_logf(log, TN_SEVERITY_WARNING,
                "no NVTX ranges: this Tenon was built without nvtx3/nvToolsExt.h");
    return has_nvtx;
}

void tn_nvtx_push(const char *name) {
    nvtxRangePushA(name);
}

void tn_nvtx_pop(void) {
    nvtxRangePop();
}
