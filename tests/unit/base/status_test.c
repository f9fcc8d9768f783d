#include <string.h>

#include "base/buffer.h"
#include "support/test.h"

static void a_message_is_never_cut_inside_a_character(void **state) {
    (void)state;
    tn_buffer name = {0};
    for (int i = 0; i < TN_MESSAGE_CAPACITY; i++) tn_buffer_printf(&name, "𝄞");
    for (int shift = 0; shift < 4; shift++) {
        tn_set_message("%*s%s", shift, "", name.data);
        assert_int_equal((strlen(tn_last_error()) - (size_t)shift) % strlen("𝄞"), 0);
        tn_set_message("cause");
        assert_fails(tn_annotate(TN_IO_ERROR, "%*s%s", shift, "", name.data), TN_IO_ERROR,
                     "𝄞: cause");
    }
    tn_buffer_release(&name);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_message_is_never_cut_inside_a_character)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
