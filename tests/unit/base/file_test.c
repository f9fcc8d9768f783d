#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "support/test.h"

static void a_failed_write_leaves_the_old_file_alone(void **state) {
    (void)state;
    char folder[] = "/tmp/tenon-file-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char path[64];
    (void)snprintf(path, sizeof path, "%s/plan", folder);
    assert_ok(tn_file_save(path, "old", 3));

    tn_file_writer writer;
    assert_ok(tn_file_begin(&writer, path));
    assert_ok(tn_file_write(&writer, "newer", 5));
    assert_int_equal(tn_file_end(&writer, TN_CANCELLED), TN_CANCELLED);

    tn_mapping file;
    assert_ok(tn_file_map(path, &file));
    assert_int_equal(file.size, 3);
    assert_memory_equal(file.data, "old", 3);
    tn_file_unmap(&file);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0); // so no temporary file was left
}

static void a_mapped_file_can_be_replaced(void **state) {
    (void)state;
    char folder[] = "/tmp/tenon-file-XXXXXX", path[64];
    assert_non_null(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/plan", folder);
    tn_mapping before, after;
    assert_ok(tn_file_save(path, "old", 3));
    assert_ok(tn_file_map(path, &before));
    assert_ok(tn_file_save(path, "new", 3));
    assert_ok(tn_file_map(path, &after));
    tn_file_drop_pages(before.data, before.size);
    assert_memory_equal(before.data, "old", 3);
    assert_memory_equal(after.data, "new", 3);
    tn_file_unmap(&before);
    tn_file_unmap(&after);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
}

static void failures_name_the_file_and_the_cause(void **state) {
    (void)state;
    tn_mapping file;
    assert_fails(tn_file_map("/nowhere/model", &file), TN_IO_ERROR, "'/nowhere/model': No such");
    assert_fails(tn_file_map("/", &file), TN_IO_ERROR, "it is a folder");
    assert_fails(tn_file_save("/nowhere/plan", "", 0), TN_IO_ERROR, "cannot write '/nowhere/plan'");
#ifdef __linux__
    assert_fails(tn_file_save("/dev/full", "x", 1), TN_IO_ERROR, "No space left");
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_write_leaves_the_old_file_alone),
        cmocka_unit_test(a_mapped_file_can_be_replaced),
        cmocka_unit_test(failures_name_the_file_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
