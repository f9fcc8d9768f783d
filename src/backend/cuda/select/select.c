#include "backend/cuda/select/select.h"

#include <stdlib.h>

#include "backend/cuda/select/answers.h"

// What a node's mark points to.
typedef struct standing {
    tn_cuda_choice *alone;  // covers this node only; null if no kernel does
    tn_cuda_choice *chosen; // covers it in the end
} standing;

static standing *standing_of(const tn_node *node) {
    return node->mark;
}

static const tn_cuda_link *covered_by(const tn_cuda_choice *choice) {
    return choice->candidates[0]->covered;
}

// ---- Gathering ----

static bool covers_the_same(const tn_cuda_candidate *a, const tn_cuda_candidate *b) {
    uint32_t shared = 0;
    TN_EACH_LINKED (mine, a->covered)
        TN_EACH_LINKED (theirs, b->covered) shared += mine->item == theirs->item;
    return shared == a->covered_count && shared == b->covered_count;
}

// Moves the first candidate of a list, and all that cover the same nodes, into a new choice.
static tn_status take_choice(tn_cuda_selector *selector, tn_node *node, tn_cuda_candidate **list) {
    const tn_cuda_candidate *first = *list;
    size_t most = 0;
    TN_EACH_LINKED (candidate, *list) most++;
    tn_cuda_choice *choice = TN_ARENA_NEW(&selector->arena, tn_cuda_choice);
    tn_cuda_candidate **candidates = TN_ARENA_ARRAY(&selector->arena, tn_cuda_candidate *, most);
    if (!choice || !candidates) return tn_out_of_memory("choosing kernels");
    *choice = (tn_cuda_choice){.node = node, .candidates = candidates, .winner.starts_early = true};
    while (*list) {
        if (covers_the_same(first, *list)) {
            candidates[choice->count++] = *list;
            *list = (*list)->next;
        } else {
            list = &(*list)->next;
        }
    }
    choice->needs_time = choice->count > 1;
    if (!first->covered) standing_of(node)->alone = choice;
    return TN_LIST_PUSH(&selector->choices, choice);
}

static void ask_for_time(const tn_node *node) {
    if (standing_of(node)->alone) standing_of(node)->alone->needs_time = true;
}

static tn_status gather_choices(tn_cuda_selector *selector) {
    const tn_selection *selection = selector->selection;
    standing *standings = TN_ARENA_ARRAY(&selector->arena, standing, selection->node_count);
    if (!standings) return tn_out_of_memory("choosing kernels");
    for (size_t i = 0; i < selection->node_count; i++) selection->nodes[i]->mark = &standings[i];
    for (size_t i = 0; i < selection->node_count; i++) {
        tn_cuda_candidate *list = NULL;
        TN_TRY(tn_cuda_candidates_for(selector, selection->nodes[i], &list));
        while (list) TN_TRY(take_choice(selector, selection->nodes[i], &list));
    }
    for (size_t i = 0; i < selector->choices.count; i++) {
        tn_cuda_choice *choice = selector->choices.items[i];
        if (!covered_by(choice)) continue;
        choice->needs_time = true;
        ask_for_time(choice->node);
        TN_EACH_LINKED (link, covered_by(choice)) ask_for_time(link->item);
    }
    return TN_OK;
}

// ---- Weighing fusions against their parts ----

typedef struct fusion {
    tn_cuda_choice *choice;
    int64_t gain; // in nanoseconds
    size_t position;
} fusion;

static int64_t time_alone(const tn_node *node) {
    const tn_cuda_choice *alone = standing_of(node)->alone;
    return alone ? alone->winner.nanoseconds : INT32_MAX; // anything beats the host
}

static int64_t gain_of(const tn_cuda_choice *choice) {
    const int64_t one_step = 1000;
    if (choice->winner.nanoseconds == 0) return one_step * choice->candidates[0]->covered_count;
    int64_t parts = time_alone(choice->node);
    TN_EACH_LINKED (link, covered_by(choice)) parts += time_alone(link->item);
    return parts - choice->winner.nanoseconds;
}

static int best_first(const void *a, const void *b) {
    const fusion *first = a, *second = b;
    if (first->gain != second->gain) return first->gain > second->gain ? -1 : 1;
    return first->position < second->position ? -1 : 1;
}

static void adopt_if_free(tn_cuda_choice *choice) {
    if (standing_of(choice->node)->chosen) return;
    TN_EACH_LINKED (link, covered_by(choice))
        if (standing_of(link->item)->chosen) return;
    standing_of(choice->node)->chosen = choice;
    TN_EACH_LINKED (link, covered_by(choice)) standing_of(link->item)->chosen = choice;
}

// Leaves only the choices that become layers.
static tn_status settle_cover(tn_cuda_selector *selector) {
    tn_cuda_choice **choices = selector->choices.items;
    const size_t count = selector->choices.count;
    fusion *fusions = TN_ARENA_ARRAY(&selector->arena, fusion, count);
    if (!fusions) return tn_out_of_memory("choosing kernels");
    size_t fusion_count = 0;
    for (size_t i = 0; i < count; i++)
        if (covered_by(choices[i]) && gain_of(choices[i]) > 0)
            fusions[fusion_count++] = (fusion){choices[i], gain_of(choices[i]), i};
    qsort(fusions, fusion_count, sizeof *fusions, best_first);
    for (size_t i = 0; i < fusion_count; i++) adopt_if_free(fusions[i].choice);

    selector->choices.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!covered_by(choices[i])) adopt_if_free(choices[i]);
        if (standing_of(choices[i]->node)->chosen == choices[i])
            choices[selector->choices.count++] = choices[i];
    }
    return TN_OK;
}

// ---- Writing layers ----

static size_t keep_blob(void *selection, const void *bytes, size_t size) {
    return tn_select_blob(selection, bytes, size);
}

static void add_operand(tn_layer_draft *layer, const tn_cuda_operand *operand) {
    void *data = NULL;
    switch (operand->role) {
    case TN_READS: tn_layer_read(layer, operand->value); break;
    case TN_WRITES: tn_layer_write(layer, operand->value); break;
    case TN_SCRATCH: tn_layer_scratch(layer, operand->size); break;
    case TN_WEIGHTS:
        tn_layer_weights(layer, tn_cuda_operand_size(operand), &data);
        if (data) operand->pack(operand->context, data);
    }
}

static tn_status add_layer(tn_cuda_selector *selector, const tn_cuda_choice *choice) {
    tn_selection *selection = selector->selection;
    const tn_cuda_candidate *winner = tn_cuda_winner_of(choice);
    tn_layer_draft *layer = tn_select_layer(selection, choice->node, winner->name);
    TN_EACH_LINKED (link, winner->covered) tn_layer_cover(layer, (tn_node *)link->item);
    TN_EACH_LINKED (operand, winner->operands) add_operand(layer, operand);
    TN_EACH_LINKED (link, winner->params) tn_layer_param(layer, link->item);

    tn_buffer recipe = {0};
    const tn_status status =
        tn_cuda_write_recipe(&selector->compiler, winner, choice->winner.starts_early,
                             (tn_cuda_blob_store){keep_blob, selection}, &recipe);
    if (status == TN_OK) tn_layer_configure(layer, recipe.data, recipe.size);
    tn_buffer_release(&recipe);
    TN_TRY(tn_annotate(status, "node '%s'", tn_node_name(choice->node)));
    return tn_graph_status(selection->graph);
}

static tn_status cover(tn_cuda_selector *selector) {
    TN_TRY(gather_choices(selector));
    TN_TRY(tn_cuda_tune(selector));
    TN_TRY(settle_cover(selector));
    for (size_t i = 0; i < selector->choices.count; i++) {
        const tn_cuda_choice *choice = selector->choices.items[i];
        TN_TRY(tn_cuda_request_all(&selector->compiler, tn_cuda_winner_of(choice),
                                   TN_CUDA_EVERY_ARCHITECTURE));
    }
    TN_TRY(tn_cuda_compile(&selector->compiler, "Compiling kernels"));
    TN_TRY(tn_cuda_refine(selector));
    for (size_t i = 0; i < selector->solved.count; i++)
        TN_TRY(tn_cuda_remember(selector->selection->timings, selector->solved.items[i]));
    for (size_t i = 0; i < selector->choices.count; i++)
        TN_TRY(add_layer(selector, selector->choices.items[i]));
    return TN_OK;
}

tn_status tn_cuda_select(tn_selection *selection) {
    tn_cuda_selector selector;
    tn_status status = tn_cuda_selector_init(&selector, selection);
    if (status == TN_OK) status = cover(&selector);
    tn_cuda_selector_release(&selector);
    return status;
}
