#include "vision/contract.h"

#include <stdlib.h>
#include <strings.h>

#define FIELD(name) offsetof(cli_contract_options, name)

const cli_option cli_contract_table[] = {
    {"model", CLI_TEXT, FIELD(model), "FILE", "An ONNX file or a plan", .aliases = "onnx|onnxFile",
     .is_input = true},
    {"image", CLI_TEXT, FIELD(image), "FILE", "An image", .aliases = "input-image",
     .is_input = true},
    {"output-json", CLI_TEXT, FIELD(json), "FILE", "Write the results as JSON", .letter = 'o',
     .aliases = "output"},
    {"visualization", CLI_TEXT, FIELD(visualization), "PATH", "Draw the results",
     .aliases = "visualization-svg"},
    {"visualization-background", CLI_TEXT, FIELD(background), "FILE",
     .help = "Draw on this picture, which has the image's size", .is_input = true},
    {"semantic-artifact-output-directory", CLI_TEXT, FIELD(semantic_folder), "DIR",
     .help = "Write the class map and its manifest, for 'tenon verify'"},
    {"segmentation-mask-output-directory", CLI_TEXT, FIELD(mask_folder), "DIR",
     .help = "Write each mask and their manifest, for 'tenon verify'"},
    {"mask-spatial-transform", CLI_FLAG, FIELD(transforms_masks),
     .help = "Map masks to the image's pixels, as 'tenon vision' always does"},
    {"preprocessed-output", CLI_TEXT, FIELD(tensor), "FILE", "Write the input as raw float32",
     .aliases = "preprocessed-tensor-output"},
    {"reference-outputs", CLI_TEXT, FIELD(references.files), "MAP",
     .help = "Compare every output with a JSON file, as TENSOR:FILE,TENSOR:FILE"},
    {"reference-abs-tolerance", CLI_TEXT, FIELD(references.absolute_tolerance), "X",
     .help = "A value matches if it is within this (default 0)..."},
    {"reference-rel-tolerance", CLI_TEXT, FIELD(references.relative_tolerance), "X",
     .help = "...or within this share of the larger of the two (default 0)"},
    {"reference-nan-policy", CLI_TEXT, FIELD(references.nan_policy), "POLICY",
     .help = "reject (the default) or equal"},
    {"reference-infinity-policy", CLI_TEXT, FIELD(references.infinity_policy), "POLICY",
     .help = "exact (the default) or reject"},
    {"noTF32", CLI_FLAG, FIELD(no_tf32), .help = "Strict FP32 arithmetic"},
    {"tensor-rt-line", CLI_TEXT, FIELD(tensor_rt_line), "N",
     .help = "8, 10 or 11; it changes nothing"},
    {0},
};

tn_status cli_tensor_rt_line(const cli_contract_options *options, int *line) {
    const char *text = options->tensor_rt_line ? options->tensor_rt_line : "10";
    const char *digits = strncasecmp(text, "trt", 3) == 0 ? text + 3 : text;
    *line = (int)strtol(digits, NULL, 10);
    if (cli_find_choice("8|10|11", digits) >= 0) return TN_OK;
    return cli_fail(TN_INVALID_ARGUMENT, "--tensor-rt-line takes 8, 10 or 11, not '%s'", text);
}

tn_status cli_check_task_options(const cli_contract_options *options, tn_vision_task task) {
    if (options->semantic_folder && task != TN_VISION_SEMANTIC)
        return cli_fail(TN_INVALID_ARGUMENT,
                        "--semantic-artifact-output-directory needs --task sem");
    if (options->mask_folder && task != TN_VISION_SEGMENT)
        return cli_fail(TN_INVALID_ARGUMENT,
                        "--segmentation-mask-output-directory needs --task seg");
    if (options->transforms_masks && task != TN_VISION_SEGMENT)
        return cli_fail(TN_INVALID_ARGUMENT, "--mask-spatial-transform needs --task seg");
    if (options->background && !options->visualization)
        return cli_fail(TN_INVALID_ARGUMENT, "--visualization-background needs --visualization");
    return TN_OK;
}
