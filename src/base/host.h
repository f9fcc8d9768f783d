// What the system says about the machine and the user.
#ifndef TN_BASE_HOST_H
#define TN_BASE_HOST_H

#include "base/buffer.h"

// An environment variable, in UTF-8; null if it is unset or empty. Use it in place of getenv.
const char *tn_variable(const char *name);

// Appends the folder where this user's programs keep caches, or nothing if there is none.
void tn_user_cache_folder(tn_buffer *out);

// In bytes; each is 0 if it is not known.
uint64_t tn_total_memory(void);
uint64_t tn_unused_memory(void);
uint64_t tn_level2_cache_size(void);

#endif
