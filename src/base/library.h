// Shared libraries that are loaded at run time. They stay loaded for the life of the process.
#ifndef TN_BASE_LIBRARY_H
#define TN_BASE_LIBRARY_H

#include "base/buffer.h"

typedef struct tn_library tn_library;

// A `path` with no slash is looked for where the system keeps libraries. Fails with
// TN_UNAVAILABLE, in the loader's words.
tn_status tn_library_open(const char *path, tn_library **out);

// Sets the function pointer at `function`; to null, returning false, if there is no such symbol.
bool tn_library_find(tn_library *library, const char *symbol, void *function);

// The path that the library was loaded from; null if it is not known.
const char *tn_library_path(tn_library *library);

// Loads a second instance of a library, with data and locks of its own. It takes as much memory as
// the file is long. Fails with TN_UNAVAILABLE.
tn_status tn_library_duplicate(tn_library *library, tn_library **out);

// Appends the folder of the file that holds Tenon's own code, or nothing if it is not known.
void tn_library_own_folder(tn_buffer *out);

#endif
