#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/syscall.h>
#endif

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

static bool links_are_refused;

#ifdef __linux__
// Takes the place of the C library's.
int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags) {
    errno = EPERM;
    return links_are_refused ? -1
                             : (int)syscall(SYS_linkat, from_folder, from, to_folder, to, flags);
}
#endif

static void a_file_is_saved_where_links_are_refused(void **state) {
    (void)state;
    char folder[] = "/tmp/tenon-file-XXXXXX", path[64];
    assert_non_null(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/plan", folder);
    static int numbers[10007];
    for (int i = 0; i < 10007; i++) numbers[i] = i;
    links_are_refused = true;
    const tn_status status = tn_file_save(path, numbers, sizeof numbers);
    links_are_refused = false;
    assert_ok(status);
    tn_mapping file;
    assert_ok(tn_file_map(path, &file));
    assert_int_equal(file.size, sizeof numbers);
    assert_memory_equal(file.data, numbers, sizeof numbers);
    tn_file_unmap(&file);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_write_leaves_the_old_file_alone),
        cmocka_unit_test(a_mapped_file_can_be_replaced),
        cmocka_unit_test(a_file_is_saved_where_links_are_refused),
        cmocka_unit_test(failures_name_the_file_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
