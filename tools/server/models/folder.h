// Looking at the repository's folders.
#ifndef TENON_SERVER_MODELS_FOLDER_H
#define TENON_SERVER_MODELS_FOLDER_H

#include "cli/command.h"

// The names of the folders in this one, in order, leaving out the hidden. Free them with
// cli_free_words; after a failure there are none.
tn_status srv_list_folders(const char *folder, cli_list *out);

// A number that changes when a file in a model's folder, or in one of its versions, does.
uint64_t srv_fingerprint(const char *folder);

#endif
