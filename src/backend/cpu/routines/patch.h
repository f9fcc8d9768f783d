// The part of an image that a convolution's task reads, as a padded channels-last copy in which a
// row of the window is one run of words.
//
// A task's outputs are a rectangle on the last two axes: whole rows, or part of one, so that they
// are consecutive in y. Any spatial axes before those are outer, and the patch has one plane for
// each of the window's taps along them.
#ifndef TN_CPU_ROUTINES_PATCH_H
#define TN_CPU_ROUTINES_PATCH_H

#include "backend/cpu/routines/evaluator.h"

enum { TN_CPU_DOWN, TN_CPU_ACROSS };

typedef struct tn_cpu_patch_axis {
    int64_t size, stride, dilation; // of the window, within the patch
    int64_t skip;                   // x's step for one of the patch's: the stride of a single tap
    int64_t padding, length;        // of x
    tn_cpu_cut outputs;
} tn_cpu_patch_axis;

typedef struct tn_cpu_patches {
    const tn_window *window;
    const tn_scalar *padding;
    const tn_tensor *x, *y;
    int outer_axes;
    tn_cpu_patch_axis axes[2];
    int64_t plane_count, pixel_words, row_words, plane_words; // of one patch

    // What one output reads is segments of a patch: taps that lie side by side count as one.
    const int64_t *segments; // in words, from the first
    int64_t segment_count, segment_words;
    int64_t count, most_outputs; // of patches, over all images; and for one
} tn_cpu_patches;

tn_cpu_patches tn_cpu_describe_patches(const tn_cpu_step *step, const tn_cpu_stage *stage,
                                       const tn_tensor *x, int64_t pixel_words);

// About how many words of a patch there are to each output.
int64_t tn_cpu_words_per_output(const tn_cpu_patches *patches);

// Cuts y into rectangles of about that many outputs.
tn_status tn_cpu_cut_patches(tn_cpu_patches *patches, tn_cpu_step *step, int64_t outputs);

typedef struct tn_cpu_patch {
    int64_t plane; // of y
    tn_cpu_span outputs[2];
    tn_cpu_span rows;      // of y, as pixels
    tn_cpu_span next_rows; // of x: the pixels that the next patch adds, if that is simple to say
} tn_cpu_patch;

tn_cpu_patch tn_cpu_patch_at(const tn_cpu_patches *patches, int64_t number);

// What fills a patch. It is given regions of x, as pixels and channels, whose pitch counts words,
// in the order of their addresses.
typedef struct tn_cpu_patch_source {
    void (*read)(const void *state, const tn_cpu_region *region, char *workspace);
    const void *state;
    tn_cpu_span channels;
    uint8_t padding; // each byte of it
} tn_cpu_patch_source;

void tn_cpu_fill_patch(const tn_cpu_patches *patches, const tn_cpu_patch *patch,
                       const tn_cpu_patch_source *source, float *words, char *workspace);

// For each output, where in `words` its first segment begins.
void tn_cpu_list_outputs(const tn_cpu_patches *patches, const tn_cpu_patch *patch,
                         const float *words, const void **starts);

#endif
