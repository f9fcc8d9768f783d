// Cutting a length into pieces for the threads.
#include "backend/cpu/routines/routine.h"
#include "support/test.h"

static void check_cut(int64_t length, int64_t pieces, int64_t unit) {
    const tn_cpu_cut cut = tn_cpu_cut_into(length, pieces, unit);
    assert_int_equal(cut.count, TN_MIN(TN_MAX(pieces, 1), TN_CEIL_DIV(length, unit)));
    int64_t end = 0;
    for (int64_t i = 0; i < cut.count; i++) {
        const tn_cpu_span piece = tn_cpu_piece(&cut, i);
        assert_int_equal(piece.begin, end);
        assert_int_equal(piece.begin % unit, 0);
        assert_true(piece.count > 0 && piece.count <= cut.size);
        end += piece.count;
    }
    assert_int_equal(end, length);
}

static void pieces_cover_the_length_in_whole_units(void **state) {
    (void)state;
    for (int64_t length = 0; length < 70; length++)
        for (int64_t pieces = 0; pieces < 20; pieces++)
            for (int64_t unit = 1; unit < 8; unit++) check_cut(length, pieces, unit);
    check_cut(INT64_C(1) << 60, 1000, 6);
}

static void a_share_does_not_depend_on_the_number_of_pieces(void **state) {
    (void)state;
    enum { LENGTH = 197, THREADS = 3 };
    for (int64_t each = 1; each * THREADS <= LENGTH; each++) {
        const tn_cpu_cut cut = tn_cpu_cut_into(LENGTH, each * THREADS, 1);
        for (int64_t thread = 0; thread < THREADS; thread++)
            assert_int_equal(tn_cpu_piece(&cut, thread * each).begin,
                             TN_CEIL_DIV(LENGTH * thread, THREADS));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_cover_the_length_in_whole_units),
        cmocka_unit_test(a_share_does_not_depend_on_the_number_of_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
