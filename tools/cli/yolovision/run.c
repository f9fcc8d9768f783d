// The stages of a run. Everything that can be checked is checked before any file is written.
#include "yolovision/run.h"

#include <string.h>
#include <strings.h>

#include "clock.h"
#include "inference.h"
#include "memory.h"
#include "shape.h"
#include "vision/sources.h"

// The units of the boxes matter only to the mask transform, and the model's shape is added later.
static tn_status make_recipe(yolo_run *run) {
    cli_recipe_options given = run->options->recipe;
    const char *units = "pixels";
    if (given.box_units) CLI_CALL(tn_vision_check_option("box-units", given.box_units, &units));
    run->boxes_are_fractions = strcmp(units, "normalized") == 0;
    given.box_units = given.input_shape = NULL;
    CLI_TRY(cli_recipe_from_options(&given, &run->recipe));
    CLI_TRY(cli_recipe_add(&run->recipe, "task", "det"));
    while (strcmp(cli_task_name(run->task), cli_recipe_find(&run->recipe, "task")) != 0)
        run->task++;
    const tn_vision_option defaults[] = {
        {"family", "custom"},      {"confidence", run->task == TN_VISION_CLASSIFY ? "0" : "0.25"},
        {"iou-threshold", "0.45"}, {"top-k", "10"},
        {"strict", "true"},        {"keep-mask-grids", "true"},
    };
    for (size_t i = 0; i < CLI_COUNT(defaults); i++)
        CLI_TRY(cli_recipe_add(&run->recipe, defaults[i].name, defaults[i].value));
    return TN_OK;
}

static tn_status check_options(const yolo_run *run) {
    const cli_contract_options *files = &run->options->contract;
    const bool has_masks = run->task == TN_VISION_SEGMENT;
    const char *problem = NULL;
    if (run->task != TN_VISION_DETECT &&
        strcmp(cli_recipe_find(&run->recipe, "family"), "yolox") == 0)
        return cli_fail(TN_UNSUPPORTED, "YOLOX models only detect: --task must be det");
    CLI_TRY(cli_check_task_options(files, run->task));
    if (files->background && has_masks && !files->transforms_masks)
        problem = "--visualization-background needs --mask-spatial-transform";
    if (files->transforms_masks && !run->options->recipe.box_units)
        problem = "--mask-spatial-transform needs --mask-coordinate-space";
    if (!files->image && (files->transforms_masks || files->background || files->tensor ||
                          run->options->only_preprocesses))
        problem = "--mask-spatial-transform, --visualization-background, --preprocessed-output and "
                  "--preprocess-only need --image";
    if (!files->model && !run->options->only_preprocesses) problem = "--model is required";
    return problem ? cli_fail(TN_INVALID_ARGUMENT, "%s", problem) : TN_OK;
}

static tn_status load_background(yolo_run *run, const char *path) {
    CLI_TRY(cli_read_file(path, &run->background)); // once, since it may be a pipe
    img_image photo = {0};
    const tn_status status =
        img_decode(run->background.data, run->background.size, IMG_DEFAULT_PIXEL_LIMIT, &photo);
    const bool fits = photo.width == run->image.width && photo.height == run->image.height;
    img_release(&photo);
    if (status != TN_OK) return cli_fail(status, "'%s': %s", path, tn_last_error());
    if (fits && img_identify(run->background.data, run->background.size) != IMG_PNM) return TN_OK;
    return cli_fail(TN_INVALID_ARGUMENT,
                    "--visualization-background must be a JPEG, PNG or BMP of %dx%d pixels",
                    run->image.width, run->image.height);
}

static tn_status prepare(yolo_run *run) {
    const cli_contract_options *files = &run->options->contract;
    CLI_TRY(cli_tensor_rt_line(files, &run->line));
    CLI_TRY(make_recipe(run));
    CLI_TRY(check_options(run));
    CLI_TRY(yolo_plan_inputs(run));
    CLI_TRY(cli_references_load(&files->references, &run->references));
    if (files->tensor) run->tensor_path = cli_format("%s", files->tensor);
    if (files->image) CLI_TRY(cli_load_image(files->image, IMG_DEFAULT_PIXEL_LIMIT, &run->image));
    return files->background ? load_background(run, files->background) : TN_OK;
}

// The decoders need only the size of an image, so another kind of input stands in as the usual one.
static tn_status add_input_shape(yolo_run *run) {
    tn_shape shape = run->inputs[0].shape;
    const char *layout = cli_recipe_find(&run->recipe, "tensor-layout");
    const bool is_last =
        layout ? strcmp(layout, "NHWC") == 0 : shape.dims[3] == 3 && shape.dims[1] != 3;
    if (!run->options->contract.image) {
        if (shape.rank != 4) shape = yolo_usual_shape(run);
        shape.dims[0] = 1;
        shape.dims[is_last ? 3 : 1] = 3;
    } else if (shape.dims[0] != 1) {
        return cli_fail(TN_INVALID_ARGUMENT, "--image needs an input with a batch of 1, not %s",
                        cli_show_shape(&shape).text);
    }
    CLI_TRY(cli_recipe_add(&run->recipe, "tensor-layout", is_last ? "NHWC" : "NCHW"));
    return cli_recipe_add(&run->recipe, "input-shape", cli_show_shape(&shape).text);
}

// Made first with no outputs, to preprocess, and again once their shapes are known.
static tn_status make_model(yolo_run *run) {
    const tn_frame frame = img_frame(&run->image);
    tn_vision_destroy(run->model);
    CLI_CALL(tn_vision_create_detached(run->outputs, run->output_count, run->recipe.options,
                                       run->recipe.count, &run->model));
    CLI_TRY(cli_make_mask_transform(run->model, frame.pixels ? &frame : NULL, &run->geometry));
    run->masks = run->geometry;
    run->masks.is_applied = run->options->contract.transforms_masks;
    run->masks.boxes_are_fractions = run->boxes_are_fractions;
    return TN_OK;
}

static tn_status fill_inputs(yolo_run *run) {
    CLI_TRY(add_input_shape(run));
    CLI_TRY(make_model(run));
    if (!run->image.pixels) {
        for (size_t i = 0; i < run->input_count; i++) CLI_TRY(yolo_fill_tensor(&run->inputs[i]));
        return TN_OK;
    }
    cli_tensor *tensor = &run->inputs[0].tensor;
    const tn_frame frame = img_frame(&run->image);
    CLI_TRY(cli_tensor_create(TN_FLOAT32, &run->inputs[0].shape, tensor));
    return cli_library(
        tn_vision_preprocess(run->model, &frame, (void *)tensor->data, cli_tensor_bytes(tensor)));
}

static tn_status save_tensor(const yolo_run *run) {
    const cli_tensor *tensor = &run->inputs[0].tensor;
    return run->tensor_path
               ? cli_save_file(run->tensor_path, tensor->data, cli_tensor_bytes(tensor))
               : TN_OK;
}

static tn_status preprocess_only(yolo_run *run) {
    if (run->inputs[0].shape.rank == 0) run->inputs[0].shape = yolo_usual_shape(run);
    CLI_TRY(fill_inputs(run));
    if (!run->tensor_path) {
        const char *name = cli_base_name(run->options->contract.image), *dot = strrchr(name, '.');
        const yolo_preprocessing done = yolo_describe_preprocessing(run);
        run->tensor_path = cli_format(
            "artifacts/yolovision/preprocessed/%.*s-%s-%dx%d-%s-%s.fp32.bin",
            (int)(dot ? (size_t)(dot - name) : strlen(name)), name, yolo_describe_profile(run).task,
            run->geometry.input_height, run->geometry.input_width, done.layout, done.color);
    }
    CLI_TRY(save_tensor(run));
    yolo_print_preprocessing(run);
    puts("YoloVision PreprocessOnly=True");
    return TN_OK;
}

static tn_status open_engine(yolo_run *run) {
    const cli_contract_options *files = &run->options->contract;
    cli_model_options options = run->options->model;
    if (options.precision == TN_PRECISION_TF32 && (files->no_tf32 || tn_file_is_plan(files->model)))
        options.precision = TN_PRECISION_FP32;
    cli_list ranges = {0};
    for (const yolo_input *input = run->inputs; input < run->inputs + run->input_count; input++)
        if (input->shape.rank > 0)
            cli_append(&ranges,
                       cli_format("%s%s%s:%s:%s", input->name ? input->name : "",
                                  input->name ? "=" : "", cli_show_shape(&input->least).text,
                                  cli_show_shape(&input->usual).text,
                                  cli_show_shape(&input->most).text));
    if (ranges.count > 0) options.shapes = ranges;
    const tn_status status = cli_open_engine(files->model, &options, &run->engine);
    cli_free_words(&ranges);
    return status;
}

// `fed` are copies, since adapting changes a tensor and the report describes the float32 one.
static tn_status infer_on(yolo_run *run, tn_context *context, cli_tensor *fed) {
    for (size_t i = 0; i < run->input_count; i++)
        CLI_TRY(cli_tensor_copy(&run->inputs[i].tensor, &fed[i]));
    CLI_TRY(cli_adapt_inputs(run->engine, context, fed));
    run->output_count = tn_engine_output_count(run->engine);
    run->outputs = cli_allocate(run->output_count, sizeof *run->outputs);
    const double start = cli_now_ms();
    CLI_TRY(cli_infer(run->engine, context, fed, run->outputs));
    run->elapsed_ms = cli_now_ms() - start;
    const char *primary = run->options->recipe.output_name;
    for (size_t i = 0; i < run->output_count; i++) {
        CLI_TRY(cli_tensor_convert(&run->outputs[i], TN_FLOAT32));
        if (primary && strcasecmp(primary, run->outputs[i].name) == 0) run->primary = i;
    }
    return cli_library(tn_context_scratch_size(context, &run->scratch_size));
}

static tn_status infer(yolo_run *run) {
    tn_context *context;
    CLI_CALL(tn_context_create(run->engine, &context));
    cli_tensor *fed = cli_allocate(run->input_count, sizeof *fed);
    const tn_status status = infer_on(run, context, fed);
    cli_tensors_free(fed, run->input_count);
    tn_context_destroy(context);
    return status;
}

static tn_status decode(yolo_run *run) {
    CLI_TRY(make_model(run));
    CLI_CALL(tn_vision_results_create(&run->results));
    const void **data = cli_allocate(run->output_count, sizeof *data);
    for (size_t i = 0; i < run->output_count; i++) data[i] = run->outputs[i].data;
    const tn_status status = cli_library(tn_vision_decode(run->model, data, 0, NULL, run->results));
    free(data);
    return status;
}

static tn_status write_files(const yolo_run *run) {
    const cli_contract_options *files = &run->options->contract;
    CLI_TRY(save_tensor(run));
    if (files->json) CLI_TRY(yolo_write_report(run, files->json));
    if (files->mask_folder)
        CLI_TRY(cli_write_mask_artifacts(files->mask_folder, &run->masks, run->results));
    if (files->semantic_folder)
        CLI_TRY(cli_write_semantic_artifacts(files->semantic_folder, run->model, run->results));
    return files->visualization ? yolo_write_svg(run, files->visualization) : TN_OK;
}

static tn_status run_stages(yolo_run *run) {
    CLI_TRY(prepare(run));
    if (run->options->only_preprocesses) return preprocess_only(run);
    CLI_TRY(open_engine(run));
    CLI_TRY(yolo_match_inputs(run));
    CLI_TRY(fill_inputs(run));
    CLI_TRY(infer(run));
    CLI_TRY(cli_references_compare(&run->references, run->outputs, run->output_count));
    CLI_TRY(decode(run));
    CLI_TRY(write_files(run));
    cli_explain_backend(run->options->contract.model, &run->options->model,
                        tn_engine_backend(run->engine));
    yolo_print_run(run);
    return cli_references_hold(&run->references) ? TN_OK : CLI_CHECK_FAILED;
}

tn_status yolo_execute(const yolo_options *options) {
    yolo_run run = {.options = options};
    const tn_status status = run_stages(&run);
    tn_vision_results_destroy(run.results);
    tn_vision_destroy(run.model);
    cli_tensors_free(run.outputs, run.output_count);
    tn_engine_destroy(run.engine);
    for (size_t i = 0; i < run.input_count; i++) {
        free(run.inputs[i].name);
        free(run.inputs[i].origin);
        cli_tensor_release(&run.inputs[i].tensor);
    }
    free(run.inputs);
    free(run.tensor_path);
    free(run.background.data);
    img_release(&run.image);
    cli_references_release(&run.references);
    cli_recipe_release(&run.recipe);
    return status;
}
