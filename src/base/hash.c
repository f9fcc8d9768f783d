#include "base/hash.h"

#include <string.h>

enum { LANES = 4, STRIPE = LANES * sizeof(uint64_t) };

// One-to-one in each argument, so a change to a single word always changes the result.
static uint64_t mix(uint64_t state, uint64_t word) {
    state = (state ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return state ^ (state >> 29);
}

static void absorb(uint64_t lanes[LANES], const unsigned char *stripe) {
    for (size_t lane = 0; lane < LANES; lane++) {
        uint64_t word = 0;
        memcpy(&word, stripe + lane * sizeof word, sizeof word);
        lanes[lane] = mix(lanes[lane], word);
    }
}

uint64_t tn_hash(uint64_t seed, const void *bytes, size_t size) {
    uint64_t lanes[LANES] = {mix(seed, 1), mix(seed, 2), mix(seed, 3), mix(seed, 4)};
    const unsigned char *next = bytes;
    size_t left = size;
    for (; left >= STRIPE; left -= STRIPE, next += STRIPE) absorb(lanes, next);
    unsigned char tail[STRIPE] = {0};
    if (left) memcpy(tail, next, left);
    absorb(lanes, tail);

    uint64_t hash = size;
    for (size_t lane = 0; lane < LANES; lane++) hash = mix(mix(hash, 0), lanes[lane]);
    return mix(hash, 0);
}

uint64_t tn_hash_text(uint64_t seed, const char *text) {
    return tn_hash(seed, text, strlen(text));
}
