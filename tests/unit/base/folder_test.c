#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "support/test.h"

static char root[] = "/tmp/tenon-[folder]-XXXXXX";
static tn_arena arena;

static const char *under_root(const char *name) {
    return tn_arena_printf(&arena, "%s/%s", root, name);
}

static bool note_name(const char *path, void *names) {
    tn_buffer_printf(names, "%s ", path + strlen(root) + 1);
    return strstr(path, "last") != NULL;
}

static void check_search(const char *pattern, const char *wanted, bool stops) {
    tn_buffer names = {0};
    assert_int_equal(tn_folder_search(root, pattern, note_name, &names), stops);
    assert_string_equal(tn_buffer_text(&names), wanted);
    tn_buffer_release(&names);
}

static void a_search_goes_in_order_and_takes_its_root_literally(void **state) {
    (void)state;
    static const char *const names[] = {"b-é.x", "a-日本.x", "a.y", "last.y", "z.y"};
    for (size_t i = 0; i < TN_COUNT_OF(names); i++)
        assert_ok(tn_file_save(under_root(names[i]), "1", 1));
    check_search("*.x", "a-日本.x b-é.x ", false);
    check_search("a*/lib", "a-日本.x/lib a.y/lib ", false);
    check_search("a.*.y", "", false); // the two ends of a pattern do not overlap
    check_search("*/*", "", false);
    check_search("*.y", "a.y last.y ", true);
    tn_folder_trim(root, ".x", 0);
    check_search("*", "a.y last.y ", true);
    tn_folder_trim(root, ".y", 0);
}

static void a_path_has_a_folder(void **state) {
    (void)state;
    assert_string_equal(tn_path_folder(&arena, "a/b/model"), "a/b");
    assert_string_equal(tn_path_folder(&arena, "/model"), "/");
    assert_string_equal(tn_path_folder(&arena, "model"), ".");
    assert_true(tn_path_is_under("/a/b", "/") && tn_path_is_under("/a/b", "/a"));
    assert_false(tn_path_is_under("/ab/c", "/a") || tn_path_is_under("/a", "/a"));
}

static int make_root(void **state) {
    (void)state;
    return !mkdtemp(root);
}

static int remove_root(void **state) {
    (void)state;
    tn_arena_release(&arena);
    return rmdir(root);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_goes_in_order_and_takes_its_root_literally),
        cmocka_unit_test(a_path_has_a_folder),
    };
    return cmocka_run_group_tests(tests, make_root, remove_root);
}
