#include "interrupt.h"

#include <stdatomic.h>

#include "memory.h"
#include "system/filesystem.h"
#include "system/process.h"

static atomic_int deferrals;
static atomic_bool interrupted;
static _Atomic(const char *) unfinished[128];

typedef struct new_folder {
    struct new_folder *older; // so a folder comes before those that hold it
    char *path;
} new_folder;

static new_folder *_Atomic newest_folder;

void cli_note_new_folder(const char *path) {
    new_folder *folder = cli_allocate(1, sizeof *folder);
    *folder = (new_folder){newest_folder, cli_format("%s", path)};
    while (!atomic_compare_exchange_weak(&newest_folder, &folder->older, folder)) continue;
}

void cli_remove_empty_folders(void) {
    for (const new_folder *folder = newest_folder; folder; folder = folder->older)
        cli_remove_folder(folder->path);
}

static bool prepare_to_end(bool can_wait) {
    if (can_wait && deferrals > 0 && !atomic_exchange(&interrupted, true)) return false;
    for (size_t i = 0; i < CLI_COUNT(unfinished); i++) {
        const char *path = unfinished[i];
        if (path) cli_remove_file(path);
    }
    cli_remove_empty_folders();
    return true;
}

void cli_interrupt_install(void) {
    cli_on_end_request(prepare_to_end);
}

void cli_defer_interrupt(bool defer) {
    deferrals += defer ? 1 : -1;
}

bool cli_interrupted(void) {
    return interrupted;
}

static void replace_unfinished(const char *old, const char *new) {
    for (size_t i = 0; i < CLI_COUNT(unfinished); i++) {
        const char *expected = old;
        if (atomic_compare_exchange_strong(&unfinished[i], &expected, new)) return;
    }
}

void cli_remove_on_interrupt(const char *path) {
    replace_unfinished(NULL, path);
}

void cli_keep_on_interrupt(const char *path) {
    replace_unfinished(path, NULL);
}
