// Public structs that start with `struct_size`, which the caller may have compiled from an older or
// a newer header than ours. `type` names the struct in messages.
#ifndef TN_BASE_SIZED_H
#define TN_BASE_SIZED_H

#include "base/status.h"

// Copies the caller's struct, which may be null, to ours; fields that it lacks become zero. Fails
// if it sets a field that this library does not know.
tn_status tn_sized_read(void *ours, size_t our_size, const void *theirs, const char *type);
#define TN_SIZED_READ(type, ours, theirs) tn_sized_read(ours, sizeof(type), theirs, #type)

// Fills the caller's struct from ours, keeping its size; fields that we lack become zero.
tn_status tn_sized_write(void *theirs, const void *ours, size_t our_size, const char *type);
#define TN_SIZED_WRITE(type, theirs, ours) tn_sized_write(theirs, ours, sizeof(type), #type)

#endif
