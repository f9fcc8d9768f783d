// The first half of layout: the strides that would suit each value, before any has a place.
#ifndef TN_REWRITE_LAYOUT_ADVICE_H
#define TN_REWRITE_LAYOUT_ADVICE_H

#include "rewrite/demands.h"
#include "rewrite/rewrite.h"

typedef struct tn_advice {
    tn_strides strides;

    // Strides that would meet the demand of a reader, which may lie beyond some views.
    bool has_wish;
    tn_strides wish;

    uint32_t symbols_bound; // how many have values when the value is computed
    tn_value *copy;         // the last one made to meet a demand, which later readers may share
} tn_advice;

// Points the mark of each value but the constants to its advice. The inputs must have their places.
void tn_advise_layout(tn_graph *graph, const tn_target *target);

// The strides of a value that has its place.
tn_strides tn_strides_of(const tn_value *value);

#endif
