// Memory that outlives a step cannot be planned ahead, as later sizes may depend on data. It lies
// in slots, which grow as needed. Areas of a like size whose lives do not meet take turns in one
// slot.
#include "backend/draft.h"

enum { SIZE_CLASSES = 64 };

typedef struct area_life {
    size_t first, last; // steps of the block, from 1; 0 while unseen
    bool in_slot;
} area_life;

typedef struct slot_assigner {
    tn_program *program;
    const int64_t *typical_sizes;
    size_t first_area;
    area_life *lives;
    TN_LIST(size_t) free_slots[SIZE_CLASSES];
} slot_assigner;

typedef tn_status visit_area(slot_assigner *self, size_t area, size_t step, tn_layer_kind kind);

static tn_status each_area(slot_assigner *self, const tn_block *block, size_t step,
                           visit_area *visit) {
    const tn_step *found = &self->program->steps.items[block->first_step + step - 1];
    for (size_t i = 0; i < found->layer_count; i++) {
        const tn_layer *layer = &self->program->layers.items[found->first_layer + i];
        for (size_t j = 0; j < layer->operands.count; j++)
            TN_TRY(visit(self, layer->operands.items[j].area, step, layer->kind));
    }
    return TN_OK;
}

static area_life *life_of(const slot_assigner *self, size_t area) {
    return &self->lives[area - self->first_area];
}

static size_t size_class(const slot_assigner *self, size_t area) {
    return (size_t)__builtin_clzll((uint64_t)self->typical_sizes[area] | 1);
}

static tn_status find_first_area(slot_assigner *self, size_t area, size_t step,
                                 tn_layer_kind kind) {
    (void)step, (void)kind;
    if (area < self->first_area) self->first_area = area;
    return TN_OK;
}

static tn_status note_use(slot_assigner *self, size_t area, size_t step, tn_layer_kind kind) {
    area_life *life = life_of(self, area);
    if (!life->first) life->first = step;
    // A loop's next turn reads the inputs again.
    if (kind == TN_LAYER_ENTRY) life->last = SIZE_MAX;
    else if (life->last != SIZE_MAX) life->last = step;
    return TN_OK;
}

static tn_status take_slot(slot_assigner *self, size_t area, size_t step, tn_layer_kind kind) {
    tn_area *found = &self->program->areas.items[area];
    area_life *life = life_of(self, area);
    if (found->home != TN_HOME_ARENA || (kind == TN_LAYER_KERNEL && life->last == step))
        return TN_OK;
    __typeof__(self->free_slots[0]) *free_slots = &self->free_slots[size_class(self, area)];
    found->home = TN_HOME_SLOT;
    found->index =
        free_slots->count ? free_slots->items[--free_slots->count] : self->program->slot_count++;
    life->in_slot = true;
    return TN_OK;
}

static tn_status leave_slot(slot_assigner *self, size_t area, size_t step, tn_layer_kind kind) {
    (void)kind;
    area_life *life = life_of(self, area);
    if (!life->in_slot || life->last != step) return TN_OK;
    life->in_slot = false;
    return TN_LIST_PUSH(&self->free_slots[size_class(self, area)],
                        self->program->areas.items[area].index);
}

static tn_status assign(slot_assigner *self, const tn_block *block) {
    for (size_t step = 1; step <= block->step_count; step++)
        TN_TRY(each_area(self, block, step, find_first_area));
    self->lives = tn_zalloc_array(self->program->areas.count - self->first_area, sizeof(area_life));
    if (!self->lives) return tn_out_of_memory("planning memory");
    for (size_t step = 1; step <= block->step_count; step++)
        TN_TRY(each_area(self, block, step, note_use));
    for (size_t step = 1; step <= block->step_count; step++) {
        TN_TRY(each_area(self, block, step, take_slot));
        TN_TRY(each_area(self, block, step, leave_slot));
    }
    return TN_OK;
}

tn_status tn_assign_slots(tn_program *program, const tn_block *block,
                          const int64_t *typical_sizes) {
    slot_assigner self = {
        .program = program, .typical_sizes = typical_sizes, .first_area = program->areas.count};
    const tn_status status = assign(&self, block);
    tn_free(self.lives);
    for (size_t i = 0; i < SIZE_CLASSES; i++) tn_free(self.free_slots[i].items);
    return status;
}
