#include "engine/planner.h"

#include <stdlib.h>
#include <string.h>

#include "base/checked.h"

// Bytes over the least possible that are not worth another try.
enum { WORTH_SAVING = 256 << 10 };

enum { SETS_FOR_EXTENT = 4 };

// A set of launches, one bit each.
typedef uint64_t *launch_set;

typedef struct extent_life {
    tn_extent *extent;
    size_t first, last; // launches
    bool seen;
    launch_set writers, users;
    launch_set earlier; // those that finish before any of its users starts
    launch_set evicted; // the users of what its memory held before, if that was not ordered already
} extent_life;

typedef struct planner {
    const tn_memory_problem *problem;
    tn_arena scratch;
    size_t words; // in a set; 0 without branches
    extent_life *lives;
    size_t free_room; // an extent that fits in these first bytes costs no branch its freedom
} planner;

static bool set_has(const uint64_t *set, size_t launch) {
    return set[launch / 64] >> (launch % 64) & 1;
}

static void set_add(launch_set set, size_t launch) {
    set[launch / 64] |= UINT64_C(1) << (launch % 64);
}

static void set_join(const planner *self, launch_set set, const uint64_t *other) {
    for (size_t i = 0; i < self->words; i++) set[i] |= other[i];
}

static bool set_within(const planner *self, const uint64_t *set, const uint64_t *other) {
    for (size_t i = 0; i < self->words; i++)
        if (set[i] & ~other[i]) return false;
    return true;
}

static tn_status find_lives(planner *self) {
    const tn_memory_problem *problem = self->problem;
    self->lives = TN_ARENA_ARRAY(&self->scratch, extent_life, problem->extent_count);
    launch_set sets = TN_ARENA_ARRAY(&self->scratch, uint64_t,
                                     SETS_FOR_EXTENT * problem->extent_count * self->words);
    if (!self->lives || !sets) return tn_out_of_memory("planning memory");
    for (size_t i = 0; i < problem->extent_count; i++, sets += SETS_FOR_EXTENT * self->words) {
        self->lives[i] = (extent_life){.extent = &problem->extents[i],
                                       .writers = sets,
                                       .users = sets + self->words,
                                       .earlier = sets + 2 * self->words,
                                       .evicted = sets + 3 * self->words};
        memset(self->lives[i].earlier, 0xff, self->words * sizeof *sets);
    }
    for (size_t i = 0; i < problem->touch_count; i++) {
        extent_life *life = &self->lives[problem->touches[i].extent];
        if (!life->seen) life->first = problem->touches[i].launch;
        life->last = problem->touches[i].launch;
        life->seen = true;
    }
    return TN_OK;
}

// `ancestors` has a set for each launch. On entry this launch's holds those that it conflicts with.
static tn_status reduce_awaited(const planner *self, launch_set ancestors, size_t launch,
                                tn_arena *arena) {
    launch_set own = ancestors + launch * self->words;
    uint64_t implied[TN_MAX_SEGMENT_LAYERS / 64] = {0};
    size_t awaited[TN_MAX_SEGMENT_LAYERS], count = 0;
    for (size_t other = launch; other-- > 0;) {
        if (!set_has(own, other) || set_has(implied, other)) continue;
        awaited[count++] = other;
        set_join(self, implied, ancestors + other * self->words);
    }
    set_join(self, own, implied);
    tn_launch *planned = &self->problem->launches[launch];
    planned->awaited = tn_arena_copy(arena, awaited, count * sizeof *awaited);
    planned->awaited_count = count;
    return planned->awaited ? TN_OK : tn_out_of_memory("planning memory");
}

static tn_status order_launches(planner *self, tn_arena *arena) {
    const tn_memory_problem *problem = self->problem;
    launch_set ancestors =
        TN_ARENA_ARRAY(&self->scratch, uint64_t, problem->launch_count * self->words);
    if (!ancestors) return tn_out_of_memory("planning memory");
    for (size_t launch = 0, begin = 0, end = 0; launch < problem->launch_count;
         launch++, begin = end) {
        launch_set own = ancestors + launch * self->words;
        for (; end < problem->touch_count && problem->touches[end].launch == launch; end++) {
            const tn_touch *touch = &problem->touches[end];
            const extent_life *life = &self->lives[touch->extent];
            set_join(self, own, life->evicted);
            if (touch->access == TN_ACCESS_READ) set_join(self, own, life->writers);
            if (touch->access == TN_ACCESS_REWRITE) set_join(self, own, life->users);
        }
        TN_TRY(reduce_awaited(self, ancestors, launch, arena));
        for (size_t i = begin; i < end; i++) {
            extent_life *life = &self->lives[problem->touches[i].extent];
            if (problem->touches[i].access != TN_ACCESS_READ) set_add(life->writers, launch);
            set_add(life->users, launch);
            for (size_t word = 0; word < self->words; word++) life->earlier[word] &= own[word];
        }
    }
    return TN_OK;
}

// `freely` is without making any launch await another.
static bool ends_before(const planner *self, const extent_life *a, const extent_life *b,
                        bool freely) {
    return a->last < b->first && (!freely || set_within(self, a->users, b->earlier));
}

static int larger_first(const void *a, const void *b) {
    const extent_life *first = *(extent_life *const *)a, *second = *(extent_life *const *)b;
    if (first->extent->size != second->extent->size)
        return first->extent->size > second->extent->size ? -1 : 1;
    return (first > second) - (first < second);
}

static size_t end_of(const tn_extent *extent) {
    return extent->offset + TN_ROUND_UP(extent->size, TN_TENSOR_ALIGNMENT);
}

static bool takes_room(const tn_extent *extent) {
    return extent->movable && extent->size > 0;
}

static bool overlap(const tn_extent *a, const tn_extent *b) {
    return takes_room(a) && takes_room(b) && a->offset < end_of(b) && b->offset < end_of(a);
}

// Puts `life` in the lowest gap that those it meets leave. `placed` is in order of offset.
static void find_gap(const planner *self, const extent_life **placed, size_t count,
                     const extent_life *life, bool freely) {
    tn_extent *extent = life->extent;
    extent->offset = 0;
    for (size_t i = 0; i < count && placed[i]->extent->offset < end_of(extent); i++)
        if (end_of(placed[i]->extent) > extent->offset &&
            !ends_before(self, placed[i], life, freely) &&
            !ends_before(self, life, placed[i], freely))
            extent->offset = end_of(placed[i]->extent);
}

static void place(const planner *self, const extent_life **placed, size_t count,
                  const extent_life *life) {
    const tn_extent *extent = life->extent;
    if (self->free_room) find_gap(self, placed, count, life, true);
    if (!self->free_room || end_of(extent) > self->free_room)
        find_gap(self, placed, count, life, false);
    for (; count > 0 && placed[count - 1]->extent->offset > extent->offset; count--)
        placed[count] = placed[count - 1];
    placed[count] = life;
}

typedef const extent_life **life_list;

// Returns the position in `order` of the extent that ends highest.
static size_t place_in_order(const planner *self, life_list order, life_list placed, size_t count) {
    size_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        place(self, placed, i, order[i]);
        if (end_of(order[i]->extent) > end_of(order[highest]->extent)) highest = i;
    }
    return highest;
}

// The largest go first: small ones then fill the gaps, which mostly comes close to the least
// possible. Where that passes `goal`, the one left sticking out goes first.
static tn_status place_extents(planner *self, size_t goal, tn_memory_need *need) {
    enum { MOST_TRIES = 8 };
    const size_t extent_count = self->problem->extent_count;
    life_list order = TN_ARENA_ARRAY(&self->scratch, const extent_life *, 3 * extent_count);
    if (!order) return tn_out_of_memory("planning memory");
    life_list placed = order + extent_count, best = placed + extent_count;
    size_t count = 0, total = 0;
    for (size_t i = 0; i < extent_count; i++) {
        const tn_extent *extent = self->lives[i].extent;
        if (!takes_room(extent)) continue;
        if (extent->size > PTRDIFF_MAX / 2 || (total += extent->size) > PTRDIFF_MAX / 2)
            return tn_out_of_memory("tensors of these shapes");
        order[count++] = &self->lives[i];
    }
    qsort((void *)order, count, sizeof *order, larger_first);
    need->size = count ? SIZE_MAX : 0;
    for (int tries = 0; count && tries < MOST_TRIES; tries++) {
        const size_t highest = place_in_order(self, order, placed, count);
        const extent_life *outlier = order[highest];
        if (end_of(outlier->extent) < need->size) {
            need->size = end_of(outlier->extent);
            memcpy((void *)best, (void *)order, count * sizeof *order);
            if (need->size <= goal) return TN_OK;
        }
        memmove((void *)(order + 1), (void *)order, highest * sizeof *order);
        order[0] = outlier;
    }
    place_in_order(self, best, placed, count);
    return TN_OK;
}

// Makes each launch await those that used its memory before.
static tn_status await_evicted(planner *self, tn_arena *arena) {
    const size_t extent_count = self->problem->extent_count,
                 set_size = self->words * sizeof(uint64_t);
    for (const extent_life *old = self->lives; old < self->lives + extent_count; old++)
        for (extent_life *life = self->lives; life < self->lives + extent_count; life++)
            if (old->last < life->first && overlap(old->extent, life->extent))
                set_join(self, life->evicted, old->users);
    for (size_t i = 0; i < extent_count; i++) {
        memset(self->lives[i].writers, 0, set_size);
        memset(self->lives[i].users, 0, set_size);
    }
    return order_launches(self, arena);
}

// Freedom for branches may cost a fifth more memory than the launches' own order needs. It is
// given up for the extents that do not fit in that, and if need be for all.
static tn_status place_among_branches(planner *self, tn_arena *arena, tn_memory_need *need) {
    const size_t allowed = need->least + TN_MAX(need->least / 5, WORTH_SAVING);
    TN_TRY(order_launches(self, arena));
    self->free_room = SIZE_MAX;
    TN_TRY(place_extents(self, SIZE_MAX, need));
    if (need->size <= allowed) return TN_OK;
    self->free_room = allowed;
    TN_TRY(place_extents(self, allowed, need));
    self->free_room = 0;
    if (need->size > allowed) TN_TRY(place_extents(self, allowed, need));
    return await_evicted(self, arena);
}

static size_t most_alive(const planner *self) {
    size_t starting[TN_MAX_SEGMENT_LAYERS] = {0}, ending[TN_MAX_SEGMENT_LAYERS] = {0};
    for (size_t i = 0; i < self->problem->extent_count; i++) {
        const extent_life *life = &self->lives[i];
        const size_t size =
            life->extent->movable ? TN_ROUND_UP(life->extent->size, TN_TENSOR_ALIGNMENT) : 0;
        starting[life->first] += size;
        ending[life->last] += size;
    }
    size_t alive = 0, most = 0;
    for (size_t i = 0; i < self->problem->launch_count; alive -= ending[i++]) {
        alive += starting[i];
        most = TN_MAX(most, alive);
    }
    return most;
}

tn_status tn_plan_memory(const tn_memory_problem *problem, tn_arena *arena, tn_memory_need *need) {
    planner self = {.problem = problem,
                    .words = problem->branches ? TN_CEIL_DIV(problem->launch_count, 64) : 0};
    *need = (tn_memory_need){0};
    tn_status status = find_lives(&self);
    if (status == TN_OK) need->least = most_alive(&self);
    if (status == TN_OK)
        status = problem->branches ? place_among_branches(&self, arena, need)
                                   : place_extents(&self, need->least + WORTH_SAVING, need);
    tn_arena_release(&self.scratch);
    return status;
}
