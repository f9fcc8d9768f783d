// What only Windows has: drives, shares, devices' names, UTF-16 and a limit on a path's length.
#include <string.h>
#include <wchar.h>

#include "base/host.h"
#include "base/os.h"
#include "base/path.h"
#include "base/thread.h"
#include "base/windows/wide.h"
#include "support/test.h"

static void each_kind_of_root_is_known(void **state) {
    (void)state;
    static const struct {
        const char *path, *folder;
        bool has_root, is_absolute;
    } cases[] = {
        {"a\\b/m", "a\\b", false, false},
        {"C:m", "C:", true, false},
        {"\\m", "\\", true, false},
        {"C:\\m", "C:\\", true, true},
        {"c:/a\\m", "c:/a", true, true},
        {"\\\\server\\share\\m", "\\\\server\\share\\", true, true},
        {"//server/share/a/m", "//server/share/a", true, true},
        {"\\\\?\\C:\\m", "\\\\?\\C:\\", true, true},
    };
    tn_arena arena = {0};
    for (size_t i = 0; i < TN_COUNT_OF(cases); i++) {
        assert_string_equal(tn_path_folder(&arena, cases[i].path), cases[i].folder);
        assert_int_equal(tn_path_has_root(cases[i].path), cases[i].has_root);
        assert_int_equal(tn_path_is_absolute(cases[i].path), cases[i].is_absolute);
    }
    tn_arena_release(&arena);
}

static void check_wide_path(const char *start, size_t name_length, const char *wanted_start) {
    char name[MAX_PATH] = "";
    memset(name, 'n', name_length);
    tn_arena arena = {0};
    wchar_t *wide = tn_wide_path(tn_arena_printf(&arena, "%s%s", start, name));
    assert_non_null(wide);
    char *got = tn_narrow(wide);
    assert_string_equal(got, tn_arena_printf(&arena, "%s%s", wanted_start, name));
    tn_wide_free(got);
    tn_wide_free(wide);
    tn_arena_release(&arena);
}

// Wine has no limit, so only the form of the path shows that Windows would take it.
static void a_long_path_takes_the_form_that_has_no_limit(void **state) {
    (void)state;
    check_wide_path("C:/é/../", 244, "C:\\");
    check_wide_path("C:/é/../", 245, "\\\\?\\C:\\");
    check_wide_path("//server/share/𝄞/", 250, "\\\\?\\UNC\\server\\share\\𝄞\\");
    check_wide_path("\\\\?\\C:\\a/", 250, "\\\\?\\C:\\a\\");
}

static void bad_names_are_explained(void **state) {
    (void)state;
    tn_arena arena = {0};
    tn_mapping file;
    const char *resolved;
    assert_fails(tn_file_map("caf\xe9.onnx", &file), TN_IO_ERROR, "its name is not UTF-8");
    assert_fails(tn_file_save("what?", "", 0), TN_IO_ERROR, "(Windows error 123)");
    assert_fails(tn_file_map("NUL", &file), TN_IO_ERROR, "not a regular file");
    assert_fails(tn_path_resolve(&arena, "./NUL", &resolved), TN_IO_ERROR, "it is a device");
    assert_ok(tn_file_save("NUL", "x", 1));
    tn_arena_release(&arena);
}

static void a_read_only_file_is_not_replaced(void **state) {
    (void)state;
    assert_ok(tn_file_save("kept", "old", 3));
    assert_true(SetFileAttributesW(L"kept", FILE_ATTRIBUTE_READONLY));
    const tn_status status = tn_file_save("kept", "new", 3);
    assert_true(SetFileAttributesW(L"kept", FILE_ATTRIBUTE_NORMAL) && DeleteFileW(L"kept"));
    assert_fails(status, TN_IO_ERROR, "Permission denied");
}

static void variables_are_read_afresh_and_in_utf8(void **state) {
    (void)state;
    assert_true(SetEnvironmentVariableW(L"LOCALAPPDATA", L"C:\\Users\\Zoë 日本"));
    tn_buffer folder = {0};
    tn_user_cache_folder(&folder);
    assert_string_equal(tn_buffer_text(&folder), "C:\\Users\\Zoë 日本");
    tn_buffer_release(&folder);
    assert_ptr_equal(tn_variable("LOCALAPPDATA"), tn_variable("LOCALAPPDATA"));
    assert_true(SetEnvironmentVariableW(L"LOCALAPPDATA", L""));
    assert_null(tn_variable("LOCALAPPDATA"));
}

static void the_cores_are_those_that_the_process_may_use(void **state) {
    (void)state;
    DWORD_PTR allowed, all;
    assert_true(GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all));
    assert_true(SetProcessAffinityMask(GetCurrentProcess(), allowed & -allowed));
    assert_int_equal(tn_core_count(), 1);
    assert_true(tn_total_memory() > tn_unused_memory() && tn_unused_memory() > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_root_is_known),
        cmocka_unit_test(a_long_path_takes_the_form_that_has_no_limit),
        cmocka_unit_test(bad_names_are_explained),
        cmocka_unit_test(a_read_only_file_is_not_replaced),
        cmocka_unit_test(variables_are_read_afresh_and_in_utf8),
        cmocka_unit_test(the_cores_are_those_that_the_process_may_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
