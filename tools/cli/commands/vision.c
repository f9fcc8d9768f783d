#include "commands.h"
#include "memory.h"
#include "recipe/build.h"
#include "vision/outputs.h"

enum { GPU_BATCH = 8, GPU_CONTEXTS = 4, MOST_GPU_WORKERS = 16, MOST_IMAGES_IN_HAND = 256 };

typedef struct settings {
    cli_model_options model;
    cli_recipe_options recipe;
    cli_output_options outputs;
    int64_t pixel_limit;
} settings;

typedef struct job {
    const settings *given;
    const char *model_path;
    cli_recipe recipe;
    cli_sources sources;
    cli_outputs outputs;
    size_t threads;
    bool splits_threads; // each CPU thread takes whole images through a context of its own
    tn_engine *engine;
    cli_pipeline pipeline;
} job;

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static tn_status count_threads(const cli_model_options *options, size_t *threads) {
    tn_device *cpu;
    tn_device_properties properties = {.struct_size = sizeof properties};
    CLI_CALL(tn_device_open(TN_BACKEND_CPU, 0, &cpu));
    const tn_status status = cli_library(tn_device_get_properties(cpu, &properties));
    tn_device_destroy(cpu);
    *threads = (size_t)(options->threads ? options->threads : properties.processors);
    return status;
}

// Threads that share an image wait for each other at every layer, so with enough images it is
// faster to give each thread its own.
static tn_status open_engine(job *run) {
    const cli_model_options *given = &run->given->model;
    CLI_TRY(count_threads(given, &run->threads));
    const bool has_many = run->sources.video_count > 0 || run->sources.count >= 2 * run->threads;
    const bool may_use_gpu =
        given->backend != TN_BACKEND_CPU && tn_device_count(TN_BACKEND_CUDA) > 0;
    const bool wants_batch = may_use_gpu && (has_many || cli_recipe_find(&run->recipe, "tile"));
    run->splits_threads = has_many && (!may_use_gpu || tn_file_is_plan(run->model_path));
    cli_model_options options;
    tn_status status = cli_vision_model_options(run->model_path, given, &run->recipe,
                                                wants_batch ? GPU_BATCH : 1, &options);
    if (run->splits_threads) options.threads = 1;
    if (run->given->outputs.contract.no_tf32 && options.precision == TN_PRECISION_TF32)
        options.precision = TN_PRECISION_FP32;
    if (status == TN_OK) status = cli_open_engine(run->model_path, &options, &run->engine);
    cli_vision_model_options_release(&options);
    return status;
}

static tn_status add_model(job *run) {
    cli_pipeline *pipeline = &run->pipeline;
    pipeline->models = cli_grow(pipeline->models, pipeline->model_count, sizeof *pipeline->models);
    CLI_CALL(tn_vision_create(run->engine, run->recipe.options, run->recipe.count,
                              &pipeline->models[pipeline->model_count]));
    pipeline->model_count++;
    return TN_OK;
}

static tn_status staff_pipeline(job *run) {
    cli_pipeline *pipeline = &run->pipeline;
    CLI_TRY(add_model(run));
    const bool is_tiled = tn_vision_get_setting(pipeline->models[0], "tile", NULL) != NULL;
    pipeline->batch_size =
        is_tiled ? 1 : (size_t)tn_vision_get_info(pipeline->models[0])->batch_size;
    const size_t batches = run->sources.video_count > 0
                               ? SIZE_MAX
                               : (run->sources.count - 1) / pipeline->batch_size + 1;
    size_t workers = run->splits_threads ? run->threads : smaller(run->threads, 2);
    size_t models = run->splits_threads ? run->threads : 1;
    if (tn_engine_backend(run->engine) != TN_BACKEND_CPU) {
        workers = smaller(run->threads, MOST_GPU_WORKERS);
        models = GPU_CONTEXTS;
    }
    workers = smaller(workers, 1 + MOST_IMAGES_IN_HAND / pipeline->batch_size);
    pipeline->worker_count = smaller(workers, batches);
    while (pipeline->model_count < smaller(models, pipeline->worker_count)) CLI_TRY(add_model(run));
    return TN_OK;
}

// --model and --image may stand in for the operands.
static tn_status find_inputs(job *run, cli_list operands) {
    const cli_contract_options *contract = &run->given->outputs.contract;
    run->model_path = contract->model;
    if (!run->model_path && operands.count > 0) {
        run->model_path = *operands.items++;
        operands.count--;
    }
    const char *image = contract->image;
    if (!run->model_path || (operands.count > 0) == (image != NULL))
        return cli_fail(TN_INVALID_ARGUMENT, "usage: tenon vision MODEL IMAGE... [OPTION...]");
    return cli_list_sources(image ? (cli_list){&image, 1} : operands, &run->sources);
}

static tn_status run_job(job *run, cli_list operands) {
    const settings *given = run->given;
    int line;
    CLI_TRY(cli_tensor_rt_line(&given->outputs.contract, &line));
    CLI_TRY(cli_recipe_from_options(&given->recipe, &run->recipe));
    if (given->outputs.contract.mask_folder)
        CLI_TRY(cli_recipe_add(&run->recipe, "keep-mask-grids", "true"));
    CLI_TRY(find_inputs(run, operands));
    CLI_TRY(cli_outputs_begin(&run->outputs, &given->outputs, &run->sources));
    CLI_TRY(open_engine(run));
    run->pipeline = (cli_pipeline){.sources = &run->sources, .pixel_limit = given->pixel_limit};
    CLI_TRY(staff_pipeline(run));
    CLI_TRY(cli_outputs_connect(&run->outputs, run->model_path, &given->model, run->engine,
                                &run->pipeline));
    return cli_run_pipeline(&run->pipeline);
}

static tn_status run_vision(const void *parsed, cli_list operands) {
    job run = {.given = parsed};
    const tn_status status = cli_outputs_end(&run.outputs, run_job(&run, operands));
    for (size_t i = 0; i < run.pipeline.model_count; i++) tn_vision_destroy(run.pipeline.models[i]);
    free(run.pipeline.models);
    tn_engine_destroy(run.engine);
    cli_sources_release(&run.sources);
    cli_recipe_release(&run.recipe);
    return status;
}

#define FIELD(name) offsetof(settings, name)

static const cli_option options[] = {
    {"json", CLI_FLAG, FIELD(outputs.json), .help = "Print one line of JSON for each image"},
    {"visualization-format", CLI_CHOICE, FIELD(outputs.picture_format), "jpg|png|svg",
     .help = "For a --visualization that is a folder (default jpg)"},
    {"output-coco", CLI_TEXT, FIELD(outputs.coco), "FILE", .help = "Write COCO results"},
    {"coco-annotations", CLI_TEXT, FIELD(outputs.coco_annotations), "FILE",
     .help = "Give them the ids that this file has for the images and the class names",
     .is_input = true},
    {"output-yolo", CLI_TEXT, FIELD(outputs.yolo_folder), "DIR",
     .help = "Write a YOLO label file for each image"},
    {"yolo-scores", CLI_FLAG, FIELD(outputs.yolo_scores), .help = "End its lines with the score"},
    {"dump", CLI_TEXT, FIELD(outputs.dump_folder), "DIR",
     .help = "Write the model's input and raw outputs as .npy files, and the settings"},
    {"max-pixels", CLI_INTEGER, FIELD(pixel_limit), "N",
     "Refuse a larger image (default 268435456)", .least = 1, .most = TN_VISION_MAX_PIXELS},
    {0},
};

const cli_command cli_vision_command = {
    .name = "vision",
    .operands = "MODEL IMAGE...",
    .most_operands = SIZE_MAX,
    .summary = "Classify, detect, segment or find poses in images and video",
    .description =
        "Runs a vision model on images (JPEG, PNG, WebP, BMP, PPM), folders and videos. The task, "
        "the input's size and the class names come from the model where it shows them; the "
        "command says what it inferred, and names the option for what it cannot.\n\n"
        "--visualization takes a .png, .jpg or .svg file, a video file, or a folder. A bad image "
        "is reported, the others finish, and the exit code is 2.",
    .groups = {{"Outputs", options, 0},
               {"Files and checks", cli_contract_table, FIELD(outputs.contract)},
               {"The model's input and outputs", cli_recipe_table, FIELD(recipe)},
               {"Tiles, batches and other detectors", cli_recipe_extension_table, FIELD(recipe)},
               CLI_MODEL_GROUPS(settings, model)},
    .settings_size = sizeof(settings),
    .defaults = &(const settings){.pixel_limit = IMG_DEFAULT_PIXEL_LIMIT},
    .run = run_vision,
};
