// A fast 64-bit hash for tables, cache keys and checksums. It detects accidents, not forgery.
// Plans and caches store its results, so its value for given bytes never changes.
#ifndef TN_BASE_HASH_H
#define TN_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

// To hash several pieces, pass each result as the next seed.
uint64_t tn_hash(uint64_t seed, const void *bytes, size_t size);
uint64_t tn_hash_text(uint64_t seed, const char *text);

#endif
