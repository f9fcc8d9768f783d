// The disk cache of compiled kernels.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <utime.h>

#include "backend/cuda/cache.h"
#include "base/folder.h"
#include "support/test.h"

static char root[] = "/tmp/tenon-cache-XXXXXX", folder[64];

static const char *path_of(int key) {
    static char path[128];
    (void)snprintf(path, sizeof path, "%s/%016x.kernel", folder, key);
    return path;
}

static void add(int key) {
    char binary[] = "binary", ptx[] = "ptx";
    tn_cuda_cache_add(folder, (uint64_t)key, &(tn_buffer){.data = binary, .size = 6},
                      &(tn_buffer){.data = ptx, .size = 3});
}

static bool has(int key) {
    tn_buffer binary = {0}, ptx = {0};
    const bool found = tn_cuda_cache_find(folder, (uint64_t)key, &binary, &ptx);
    assert_string_equal(tn_buffer_text(&binary), found ? "binary" : "");
    assert_string_equal(tn_buffer_text(&ptx), found ? "ptx" : "");
    tn_buffer_release(&binary);
    tn_buffer_release(&ptx);
    return found;
}

static void a_damaged_entry_is_a_miss(void **state) {
    (void)state;
    assert_false(has(1));
    for (off_t size = 0; size < 25; size++) {
        add(1);
        assert_true(has(1));
        assert_int_equal(truncate(path_of(1), size), 0);
        assert_false(has(1));
    }
    add(1);
    char first[128];
    (void)snprintf(first, sizeof first, "%s", path_of(1));
    assert_int_equal(rename(first, path_of(2)), 0);
    assert_false(has(2));
}

static void the_least_recently_used_go_first(void **state) {
    (void)state;
    for (int key = 1; key <= 3; key++) {
        add(key);
        assert_int_equal(utime(path_of(key), &(struct utimbuf){key, key}), 0);
    }
    assert_true(has(1));
    tn_folder_trim(folder, ".other", 0);
    tn_folder_trim(folder, ".kernel", 50);
    assert_true(has(1) && !has(2) && has(3));
}

static int make_root(void **state) {
    (void)state;
    return !mkdtemp(root) || snprintf(folder, sizeof folder, "%s/kernels", root) < 0;
}

static int remove_root(void **state) {
    (void)state;
    tn_folder_trim(folder, ".kernel", 0);
    return rmdir(folder) || rmdir(root);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_entry_is_a_miss),
        cmocka_unit_test(the_least_recently_used_go_first),
    };
    return cmocka_run_group_tests(tests, make_root, remove_root);
}
