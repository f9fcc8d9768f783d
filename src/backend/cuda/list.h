// Launch lists: launched kernel by kernel at first, and from their second run as a CUDA graph.
// backend/backend.h has the contracts.
#ifndef TN_CUDA_LIST_H
#define TN_CUDA_LIST_H

#include "backend/backend.h"

tn_status tn_cuda_prepare(tn_executable *executable, const tn_launch *launches, size_t count,
                          tn_launch_list **out);
tn_status tn_cuda_rebind(tn_launch_list *list);
void tn_cuda_discard(tn_launch_list *list);
tn_status tn_cuda_run(tn_launch_list *list, tn_native_stream *stream);
tn_status tn_cuda_run_one(tn_launch_list *list, size_t launch, tn_native_stream *stream);
tn_status tn_cuda_take_fault(tn_launch_list *list);

#endif
