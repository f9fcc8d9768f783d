// Parts of vectors, for the instruction sets that have no masks.
#ifndef TN_CPU_KERNELS_VECTOR_PARTS_H
#define TN_CPU_KERNELS_VECTOR_PARTS_H

INLINE vec vec_load_part(const float *from, int count) {
    const unaligned_word *words = from;
    return (vec){count > 0 ? words[0] : 0, count > 1 ? words[1] : 0, count > 2 ? words[2] : 0,
                 count > 3 ? words[3] : 0};
}

INLINE void vec_store_part(float *to, vec x, int count) {
    UNROLLED for (int i = 0; i < LANES; i++) {
        if (i < count) ((unaligned_word *)to)[i] = x[i];
    }
}

#endif
