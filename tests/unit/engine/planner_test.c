// The memory planner against a plain model of what may run at once.
#include "engine/planner.h"
#include "support/test.h"

enum { LAUNCHES = 90, MOST_TOUCHES = 4 };

typedef struct sample {
    tn_launch launches[LAUNCHES];
    tn_touch touches[LAUNCHES * MOST_TOUCHES];
    tn_extent extents[LAUNCHES];
    tn_memory_problem problem;
    bool follows[LAUNCHES][LAUNCHES]; // [i][j]: a path of `awaited` leads from i back to j
    tn_memory_need need;
} sample;

static void touch(sample *made, size_t launch, size_t extent, tn_access access) {
    made->touches[made->problem.touch_count++] = (tn_touch){launch, extent, access};
}

// Each launch reads recent extents, and writes a new one or more of an old one.
static void make_random(sample *made, tn_test_random *random, bool branches, int64_t largest) {
    *made = (sample){
        .problem = {made->launches, LAUNCHES, made->touches, 0, made->extents, 0, branches}};
    for (size_t launch = 0; launch < LAUNCHES; launch++) {
        const int64_t count = (int64_t)made->problem.extent_count,
                      oldest = count > 6 ? count - 6 : 0;
        for (int64_t i = count ? tn_test_integer(random, 1, MOST_TOUCHES - 1) : 0; i > 0; i--)
            touch(made, launch, (size_t)tn_test_integer(random, oldest, count - 1), TN_ACCESS_READ);
        const int64_t kind = count ? tn_test_integer(random, 0, 9) : 9;
        if (kind < 2) {
            touch(made, launch, (size_t)tn_test_integer(random, oldest, count - 1),
                  kind ? TN_ACCESS_WRITE : TN_ACCESS_REWRITE);
            continue;
        }
        made->extents[count] =
            (tn_extent){.size = (size_t)tn_test_integer(random, 0, largest), .movable = true};
        touch(made, launch, made->problem.extent_count++, TN_ACCESS_WRITE);
    }
}

static void find_paths(sample *made) {
    for (size_t i = 0; i < LAUNCHES; i++) {
        const tn_launch *launch = &made->launches[i];
        for (size_t j = 0; !made->problem.branches && j < i; j++) made->follows[i][j] = true;
        for (size_t k = 0; k < launch->awaited_count; k++)
            for (size_t j = 0; j < i; j++)
                made->follows[i][j] |= made->follows[launch->awaited[k]][j];
        for (size_t k = 0; k < launch->awaited_count; k++) {
            assert_false(made->follows[i][launch->awaited[k]]); // none is implied by another
            made->follows[i][launch->awaited[k]] = true;
        }
    }
}

static bool overlap(const tn_extent *a, const tn_extent *b) {
    return a->size && b->size && a->offset < b->offset + b->size && b->offset < a->offset + a->size;
}

static void check_pair(const sample *made, const tn_touch *early, const tn_touch *late) {
    const bool ordered = made->follows[late->launch][early->launch];
    if (early->extent != late->extent) {
        if (overlap(&made->extents[early->extent], &made->extents[late->extent]))
            assert_true(ordered);
    } else if (early->launch != late->launch) {
        const bool reads_written =
            late->access == TN_ACCESS_READ && early->access != TN_ACCESS_READ;
        if (reads_written || late->access == TN_ACCESS_REWRITE) assert_true(ordered);
    }
}

static void shares_memory_only_along_paths(void **state) {
    (void)state;
    static sample made;
    tn_test_random random = 1;
    for (int round = 0; round < 60; round++) {
        make_random(&made, &random, round % 2, round % 4 < 2 ? 5000 : 1 << 30);
        tn_arena arena = {0};
        assert_ok(tn_plan_memory(&made.problem, &arena, &made.need));
        find_paths(&made);
        for (size_t i = 0; i < made.problem.touch_count; i++)
            for (size_t j = 0; j < i; j++) check_pair(&made, &made.touches[j], &made.touches[i]);
        size_t total = 0;
        for (size_t i = 0; i < made.problem.extent_count; i++) {
            assert_int_equal(made.extents[i].offset % TN_TENSOR_ALIGNMENT, 0);
            assert_true(made.extents[i].offset + made.extents[i].size <= made.need.size);
            total += made.extents[i].size;
        }
        assert_true(made.need.least <= made.need.size && made.need.size < total);
        tn_arena_release(&arena);
    }
}

// Two chains of two launches each write a part of one extent, which a fifth launch reads.
static size_t plan_diamond(bool branches, size_t size, tn_launch *launches, tn_arena *arena) {
    const tn_access read = TN_ACCESS_READ, write = TN_ACCESS_WRITE;
    const tn_touch touches[] = {{0, 0, write}, {1, 0, read},  {1, 1, write}, {2, 2, write},
                                {3, 2, read},  {3, 1, write}, {4, 1, read}};
    tn_extent extents[] = {{size, true, 0}, {size, true, 0}, {size, true, 0}};
    const tn_memory_problem problem = {launches, 5, touches, 7, extents, 3, branches};
    tn_memory_need need;
    assert_ok(tn_plan_memory(&problem, arena, &need));
    assert_int_equal(need.least, 2 * size);
    return need.size;
}

static void branches_stay_free_unless_that_costs_much_memory(void **state) {
    (void)state;
    tn_launch launches[5] = {0};
    tn_arena arena = {0};
    assert_int_equal(plan_diamond(false, 1024, launches, &arena), 2048);
    assert_int_equal(plan_diamond(true, 1024, launches, &arena), 3072);
    assert_int_equal(launches[2].awaited_count, 0);
    assert_int_equal(launches[3].awaited_count, 1); // not launch 1, which writes the other part
    assert_int_equal(launches[4].awaited_count, 2);

    assert_int_equal(plan_diamond(true, 1 << 20, launches, &arena), 2 << 20);
    assert_int_equal(launches[2].awaited_count, 1);
    tn_arena_release(&arena);
}

// Placed largest first, the second tensor would lie above both of its neighbours.
static void a_chain_takes_no_more_than_is_alive(void **state) {
    (void)state;
    enum { UNIT = 1 << 20 };
    tn_extent extents[] = {
        {8 * UNIT, true, 0}, {4 * UNIT, true, 0}, {5 * UNIT, true, 0}, {6 * UNIT, true, 0}};
    tn_touch touches[2 * TN_COUNT_OF(extents)];
    for (size_t i = 0; i < TN_COUNT_OF(touches); i++)
        touches[i] = (tn_touch){(i + 1) / 2, i / 2, i % 2 ? TN_ACCESS_READ : TN_ACCESS_WRITE};
    tn_launch launches[TN_COUNT_OF(extents) + 1];
    const tn_memory_problem problem = {
        launches, TN_COUNT_OF(launches), touches, TN_COUNT_OF(touches),
        extents,  TN_COUNT_OF(extents),  false};
    tn_memory_need need;
    assert_ok(tn_plan_memory(&problem, &(tn_arena){0}, &need));
    assert_int_equal(need.size, 12 * UNIT);
    for (size_t i = 1; i < TN_COUNT_OF(extents); i++)
        assert_false(overlap(&extents[i - 1], &extents[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shares_memory_only_along_paths),
        cmocka_unit_test(a_chain_takes_no_more_than_is_alive),
        cmocka_unit_test(branches_stay_free_unless_that_costs_much_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
