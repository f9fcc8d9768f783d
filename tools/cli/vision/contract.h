// The options for files and checks that `vision` and `yolovision` have in common.
#ifndef TENON_CLI_VISION_CONTRACT_H
#define TENON_CLI_VISION_CONTRACT_H

#include "command.h"
#include "tenon/vision.h"
#include "vision/reference.h"

typedef struct cli_contract_options {
    const char *model, *image, *json, *tensor, *semantic_folder, *mask_folder;
    const char *visualization, *background, *tensor_rt_line;
    bool no_tf32, transforms_masks;
    cli_reference_options references;
} cli_contract_options;

extern const cli_option cli_contract_table[];

// 8, 10 or 11.
tn_status cli_tensor_rt_line(const cli_contract_options *options, int *line);

// Fails on an option that belongs to another task.
tn_status cli_check_task_options(const cli_contract_options *options, tn_vision_task task);

#endif
