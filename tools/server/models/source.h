// Where a model's files come from: a folder of the repository, one file, or a load request.
#ifndef TENON_SERVER_MODELS_SOURCE_H
#define TENON_SERVER_MODELS_SOURCE_H

#include "cli/files.h"
#include "server/config/config.h"

// It owns nothing.
typedef struct srv_source {
    const char *name;
    const char *folder; // holds config.pbtxt and a folder for each version
    const char *file;   // in place of that: version 1, with no config
    const char *config; // JSON in place of config.pbtxt, or null
    json_t *uploads;    // in place of the folder: "1/model.onnx" and so on, in base64; or null
} srv_source;

typedef struct srv_model_file {
    cli_bytes bytes;
    char *name;   // for messages
    char *folder; // of its external weights, or null
    bool is_plan;
} srv_model_file;

// Release `out` in either case.
tn_status srv_source_config(const srv_source *source, srv_config *out);

// The versions that the config asks for, oldest first; at least one. Free `out` in either case.
tn_status srv_source_versions(const srv_source *source, const srv_config *config, srv_numbers *out);

// Files are read and not mapped, so that writing over one cannot crash the server. Release `out`
// in either case.
tn_status srv_source_model(const srv_source *source, const srv_config *config, int64_t version,
                           srv_model_file *out);
void srv_model_file_release(srv_model_file *file);

// A file beside config.pbtxt.
tn_status srv_source_read(const srv_source *source, const char *name, cli_bytes *out);

#endif
