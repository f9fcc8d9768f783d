// Named ranges for Nsight. They need NVIDIA's header-only NVTX at build time, and nothing later.
#ifndef TN_ENGINE_NVTX_H
#define TN_ENGINE_NVTX_H

#include "base/log.h"

// Whether TENON_TRACE asks for ranges and this build has them. Warns if it does not.
bool tn_nvtx_wanted(const tn_log *log);

void tn_nvtx_push(const char *name);
void tn_nvtx_pop(void);

#endif
