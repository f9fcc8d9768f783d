#include <string.h>

#include "backend/weight_pool.h"
#include "support/test.h"

enum { PIECES = 60, KINDS = 12, LARGEST = 20000 };

// Pieces of one kind are equal. Kinds 0 and 1 differ only in the middle, where no sample looks.
static size_t fill(int kind, char *bytes) {
    const size_t size = kind < 2 ? LARGEST : (size_t)(kind - 2) * 300;
    memset(bytes, kind < 2 ? 1 : kind, size);
    if (kind == 1) bytes[size / 2] = 9;
    return size;
}

// Two rounds of claims, as two profiles make them, with room for `room` bytes in each.
static void fill_pool(tn_weight_pool *pool, size_t room) {
    static char wanted[LARGEST];
    tn_test_random random = 5;
    size_t pieces[PIECES], offset = 0;
    int kinds[PIECES];
    for (size_t i = 0; i < PIECES; i++) {
        if (i == PIECES / 2) assert_ok(tn_weight_pool_locate(pool, 0, &offset));
        if (i % (PIECES / 2) == 0) assert_ok(tn_weight_pool_expect(pool, room));
        kinds[i] = (int)tn_test_integer(&random, 0, KINDS - 1);
        const int64_t size = (int64_t)fill(kinds[i], wanted);
        const tn_tensor tensor = tn_tensor_dense(wanted, TN_UINT8, 1, &size);
        void *data = NULL;
        if (i % 2) assert_ok(tn_weight_pool_add(pool, &tensor, &pieces[i]));
        else assert_ok(tn_weight_pool_claim(pool, (size_t)size, &pieces[i], &data));
        if (data) fill(kinds[i], data);
    }
    size_t first_offsets[KINDS] = {0};
    for (size_t i = 0; i < PIECES; i++) {
        assert_ok(tn_weight_pool_locate(pool, pieces[i], &offset));
        const char *stored = tn_weight_pool_data(pool) + offset;
        assert_int_equal((uintptr_t)stored % TN_TENSOR_ALIGNMENT, 0);
        assert_memory_equal(stored, wanted, fill(kinds[i], wanted));
        if (!first_offsets[kinds[i]]) first_offsets[kinds[i]] = offset + 1;
        if (kinds[i] >= 2) assert_int_equal(first_offsets[kinds[i]], offset + 1);
    }
}

static void twins_are_stored_once_and_the_room_does_not_matter(void **state) {
    (void)state;
    tn_weight_pool roomy = {0};
    fill_pool(&roomy, PIECES * LARGEST);
    for (size_t room = 0; room < 100000; room = room * 3 + 1000) {
        tn_weight_pool tight = {0};
        fill_pool(&tight, room);
        assert_int_equal(tight.bytes.size, roomy.bytes.size);
        assert_memory_equal(tn_weight_pool_data(&tight), tn_weight_pool_data(&roomy),
                            roomy.bytes.size - TN_WEIGHT_POOL_MARGIN);
        tn_weight_pool_release(&tight);
    }
    tn_weight_pool_release(&roomy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twins_are_stored_once_and_the_room_does_not_matter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
