// The tools' small readers: reference outputs, COCO annotations, lists of numbers, shapes and
// trtexec's specs. Each is given the same text.
#include <stdlib.h>
#include <string.h>

#include "cli/memory.h"
#include "cli/shape.h"
#include "cli/trtexec/spec.h"
#include "cli/vision/formats.h"
#include "cli/yolovision/run.h"
#include "fuzz.h"

static void read_reference(const char *path, const cli_tensor *output) {
    char *files = cli_format("y:%s", path);
    cli_references references;
    if (cli_references_load(&(cli_reference_options){.files = files}, &references) == TN_OK &&
        cli_references_compare(&references, output, 1) == TN_OK)
        json_decref(cli_references_json(&references));
    cli_references_release(&references);
    free(files);
}

static void read_file(const char *path) {
    yolo_input numbers = {
        .name = "y", .source = YOLO_FLOATS, .origin = (char *)path, .shape = {2, {1, 3}}};
    yolo_fill_tensor(&numbers);
    cli_tensor_release(&numbers.tensor);

    float values[] = {1, 2, 3};
    read_reference(
        path,
        &(cli_tensor){.name = "y", .dtype = TN_FLOAT32, .shape = {2, {1, 3}}, .data = values});

    cli_coco_ids ids = {0};
    cli_coco_ids_load(path, &ids);
    cli_coco_ids_release(&ids);
}

static void read_argument(const char *text) {
    tn_shape shape;
    cli_parse_shape(text, strlen(text), &shape);

    cli_list values = {0};
    trtexec_match_spec(text, (cli_list){(const char *[]){"x", "b:0"}, 2}, &values);
    cli_free_words(&values);

    cli_map map = {0};
    cli_parse_map("map", text, &map);
    cli_map_release(&map);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = tn_fuzz_text(bytes, size);
    read_file(tn_fuzz_file(bytes, size));
    read_argument(text);
    free(text);
    return 0;
}
