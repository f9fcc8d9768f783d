#include "base/folder.h"

#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/memory.h"
#include "base/os.h"

tn_status tn_folder_create(const char *path) {
    char *prefix = tn_strdup(path);
    if (!prefix) return tn_out_of_memory("a path");
    for (size_t i = tn_os_root_length(path); path[i]; i++) {
        if (!tn_os_is_separator(path[i])) continue;
        prefix[i] = '\0';
        (void)tn_os_make_folder(prefix); // a parent that cannot be made shows in the last step
        prefix[i] = path[i];
    }
    tn_free(prefix);
    return tn_os_make_folder(path) ? TN_OK : tn_os_fail("make the folder", path);
}

// Those of a folder's entries whose names begin and end in a certain way.
typedef struct listing {
    const char *prefix, *suffix;
    tn_arena *arena;
    TN_LIST(tn_os_entry) entries;
} listing;

static bool keep_if_it_matches(tn_os_entry entry, void *context) {
    listing *found = context;
    const size_t length = strlen(entry.name);
    const size_t head = strlen(found->prefix), tail = strlen(found->suffix);
    if (length < head + tail || strncmp(entry.name, found->prefix, head) != 0 ||
        strcmp(entry.name + length - tail, found->suffix) != 0)
        return true;
    entry.name = tn_arena_strdup(found->arena, entry.name);
    return entry.name && TN_LIST_PUSH(&found->entries, entry) == TN_OK;
}

static void list_sorted(const char *folder, listing *found,
                        int (*compare)(const void *, const void *)) {
    tn_os_list(folder, keep_if_it_matches, found);
    if (found->entries.count)
        qsort(found->entries.items, found->entries.count, sizeof(tn_os_entry), compare);
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const tn_os_entry *)a)->name, ((const tn_os_entry *)b)->name);
}

static bool search(tn_arena *arena, const char *folder, const char *pattern,
                   tn_folder_visitor *visit, void *context) {
    if (!folder) return false; // memory ran out
    if (!*pattern) return visit(folder, context);
    const size_t length = strcspn(pattern, "/");
    const char *rest = pattern + length + (pattern[length] == '/');
    char *part = tn_arena_copy(arena, pattern, length);
    if (!part) return false;
    char *star = strchr(part, '*');
    if (!star)
        return search(arena, tn_arena_printf(arena, "%s/%s", folder, part), rest, visit, context);

    *star = '\0';
    listing matches = {.prefix = part, .suffix = star + 1, .arena = arena};
    list_sorted(folder, &matches, by_name);
    bool found = false;
    for (size_t i = 0; i < matches.entries.count && !found; i++) {
        const char *match = tn_arena_printf(arena, "%s/%s", folder, matches.entries.items[i].name);
        found = search(arena, match, rest, visit, context);
    }
    tn_free(matches.entries.items);
    return found;
}

bool tn_folder_search(const char *root, const char *pattern, tn_folder_visitor *visit,
                      void *context) {
    tn_arena arena = {0};
    const bool found = search(&arena, root, pattern, visit, context);
    tn_arena_release(&arena);
    return found;
}

static int newest_first(const void *a, const void *b) {
    const tn_os_entry *first = a, *second = b;
    return (first->changed < second->changed) - (first->changed > second->changed);
}

void tn_folder_trim(const char *path, const char *suffix, uint64_t limit) {
    tn_arena arena = {0};
    listing files = {.prefix = "", .suffix = suffix, .arena = &arena};
    list_sorted(path, &files, newest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < files.entries.count; i++) {
        total += files.entries.items[i].size;
        if (total <= limit) continue;
        const char *file = tn_arena_printf(&arena, "%s/%s", path, files.entries.items[i].name);
        if (file) tn_os_remove(file);
    }
    tn_free(files.entries.items);
    tn_arena_release(&arena);
}
