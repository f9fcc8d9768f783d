// A classifier's scores.
#include "decode/decoder.h"

static void apply_softmax(tnv_rank *ranks, size_t count) {
    double largest = ranks[0].score, sum = 0;
    for (size_t i = 1; i < count; i++) largest = fmax(largest, ranks[i].score);
    for (size_t i = 0; i < count; i++) sum += ranks[i].score = exp(ranks[i].score - largest);
    for (size_t i = 0; i < count; i++) ranks[i].score = (float)(ranks[i].score / sum);
}

static tn_status check_probabilities(const tnv_rank *ranks, size_t count) {
    double sum = 0;
    bool in_range = true;
    for (size_t i = 0; i < count; i++) {
        sum += ranks[i].score;
        in_range &= ranks[i].score >= 0 && ranks[i].score <= 1;
    }
    if (in_range && fabs(sum - 1) <= 0.001) return TN_OK;
    return tnv_fail(TN_INVALID_ARGUMENT,
                    "the scores are not probabilities (they sum to %g): give another "
                    "--classification-score-mode",
                    sum);
}

tn_status tnv_add_classes(tnv_decoder *decoder, const tnv_map *scores, const tnv_job *job) {
    const tnv_options *options = &decoder->recipe->options;
    const size_t count = (size_t)scores->channels;
    TNV_TRY(TNV_RESERVE(&decoder->ranks, count));
    tnv_rank *ranks = decoder->ranks.items;
    for (int32_t i = 0; i < scores->channels; i++) {
        ranks[i] = (tnv_rank){tnv_read(&scores->view, job->image, 0, i), i, i};
        if (!isfinite(ranks[i].score))
            return tnv_fail(TN_INVALID_MODEL, "the model's score for class %d is not finite", i);
    }
    if (options->score_mode == TNV_SCORES_LOGITS) apply_softmax(ranks, count);
    if (options->score_mode == TNV_SCORES_PROBABILITIES) TNV_TRY(check_probabilities(ranks, count));
    tnv_sort_ranks(ranks, count);

    // One more than is kept, which marks the results as truncated.
    for (size_t i = 0; i < count && i <= (size_t)options->top_k; i++) {
        tnv_entry *entry = NULL;
        if (ranks[i].score < options->confidence) break;
        TNV_TRY(tnv_results_add(job->results, ranks[i].index, (float)ranks[i].score, &entry));
    }
    return TN_OK;
}
