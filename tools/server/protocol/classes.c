#include "server/protocol/classes.h"

#include <math.h>

#include "cli/memory.h"

typedef struct candidate {
    double score;
    size_t index;
} candidate;

static int64_t row_count(const srv_ranking *ranking) {
    const tn_shape *shape = &ranking->scores->shape;
    return ranking->is_batched && shape->rank > 0 ? shape->dims[0] : 1;
}

static int64_t row_length(const srv_ranking *ranking) {
    const int64_t rows = row_count(ranking);
    return rows > 0 ? tn_shape_elements(&ranking->scores->shape) / rows : 0;
}

static int64_t kept_count(const srv_ranking *ranking) {
    return ranking->class_count < row_length(ranking) ? ranking->class_count : row_length(ranking);
}

tn_shape srv_ranking_shape(const srv_ranking *ranking) {
    return ranking->is_batched ? (tn_shape){2, {row_count(ranking), kept_count(ranking)}}
                               : (tn_shape){1, {kept_count(ranking)}};
}

// The best comes first, NaN last, and equals in their own order.
static int compare(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    if (!isnan(a->score) != !isnan(b->score)) return isnan(a->score) ? 1 : -1;
    if (a->score > b->score || a->score < b->score) return a->score > b->score ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static void write_class(srv_buffer *buffer, const srv_ranking *ranking, candidate best,
                        bool is_binary) {
    const char *label = best.index < ranking->labels.count ? ranking->labels.items[best.index] : "";
    srv_buffer text = {0};
    srv_append_format(&text, "%.*f:%zu%s%s", cli_is_float(ranking->scores->dtype) ? 6 : 0,
                      best.score, best.index, *label ? ":" : "", label);
    if (text.has_failed) {
        buffer->has_failed = true;
    } else if (is_binary) {
        srv_append(buffer, &(uint32_t){(uint32_t)text.size}, sizeof(uint32_t));
        srv_append(buffer, text.data, text.size);
    } else {
        srv_append_quoted(buffer, text.data);
    }
    srv_buffer_release(&text);
}

void srv_write_classes(srv_buffer *buffer, const srv_ranking *ranking, bool is_binary) {
    const tn_dtype dtype = ranking->scores->dtype;
    const size_t length = (size_t)row_length(ranking);
    candidate *candidates = calloc(length + 1, sizeof *candidates);
    const char *score = ranking->scores->data;
    buffer->has_failed |= !candidates;
    if (!is_binary) srv_append_text(buffer, "[");
    for (int64_t row = 0; candidates && length > 0 && row < row_count(ranking); row++) {
        for (size_t i = 0; i < length; i++, score += tn_dtype_size(dtype)) {
            candidates[i].index = i;
            tn_convert(&candidates[i].score, TN_FLOAT64, score, dtype, 1);
        }
        qsort(candidates, length, sizeof *candidates, compare);
        for (int64_t i = 0; i < kept_count(ranking); i++) {
            if (!is_binary && (row > 0 || i > 0)) srv_append_text(buffer, ",");
            write_class(buffer, ranking, candidates[i], is_binary);
        }
    }
    if (!is_binary) srv_append_text(buffer, "]");
    free(candidates);
}
