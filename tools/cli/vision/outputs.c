#include "vision/outputs.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "clock.h"
#include "console.h"
#include "memory.h"
#include "vision/artifacts.h"
#include "vision/explain.h"

enum { TEXT_FOR_PEOPLE, TEXT_JSON, TEXT_COCO };

static bool needs_tensors(const cli_output_options *options) {
    return options->dump_folder || options->contract.tensor || options->contract.references.files;
}

static bool is_number(const char *name) {
    return *name && strlen(name) <= 15 && !name[strspn(name, "0123456789")];
}

// 7.png and 007.png have names of their own, but not numbers.
static bool have_numbers_of_their_own(const cli_sources *sources) {
    json_t *numbers = json_object();
    for (size_t i = 0; i < sources->count; i++) {
        const char *name = sources->items[i].name;
        if (!sources->items[i].is_video && is_number(name))
            json_object_set_new(numbers, name + strspn(name, "0"), json_null());
    }
    const size_t count = json_object_size(numbers);
    json_decref(numbers);
    return count == sources->count;
}

static tn_status check_paths_differ(const cli_output_options *options) {
    const char *const paths[] = {options->contract.json, options->coco, options->contract.tensor,
                                 options->contract.visualization};
    for (size_t i = 0; i < CLI_COUNT(paths); i++)
        for (size_t j = 0; paths[i] && j < i; j++)
            if (paths[j] && strcmp(paths[i], paths[j]) == 0 && strncmp(paths[i], "/dev/", 5) != 0)
                return cli_fail(TN_INVALID_ARGUMENT, "two outputs are both named '%s'", paths[i]);
    return TN_OK;
}

tn_status cli_outputs_begin(cli_outputs *outputs, const cli_output_options *options,
                            const cli_sources *sources) {
    *outputs = (cli_outputs){.options = options, .sources = sources};
    const cli_contract_options *contract = &options->contract;
    if ((contract->tensor || contract->background || contract->references.files) &&
        (sources->count > 1 || sources->video_count > 0))
        return cli_fail(TN_INVALID_ARGUMENT,
                        "--preprocessed-output, --visualization-background and "
                        "--reference-outputs are for one image");
    if (options->coco_annotations && !options->coco)
        return cli_fail(TN_INVALID_ARGUMENT, "--coco-annotations needs --output-coco");
    CLI_TRY(check_paths_differ(options));
    outputs->numbers_are_ids = have_numbers_of_their_own(sources);
    CLI_TRY(cli_references_load(&contract->references, &outputs->references));
    if (options->coco_annotations)
        CLI_TRY(cli_coco_ids_load(options->coco_annotations, &outputs->coco_ids));
    CLI_TRY(cli_pictures_begin(&outputs->pictures, sources, contract->visualization,
                               (cli_picture_format)options->picture_format, contract->background));
    if (contract->json) CLI_TRY(cli_output_begin(&outputs->json, contract->json));
    return options->coco ? cli_output_begin(&outputs->coco, options->coco) : TN_OK;
}

// FOLDER/NAME, with a frame's number, and then `suffix`.
static char *path_under(const char *folder, const cli_shot *shot, const char *suffix) {
    if (shot->frame < 0) return cli_format("%s/%s%s", folder, shot->source->name, suffix);
    return cli_format("%s/%s_%06" PRId64 "%s", folder, shot->source->name, shot->frame, suffix);
}

static char *folder_for(const cli_outputs *outputs, const char *folder, const cli_shot *shot) {
    const bool is_alone = cli_is_single(outputs->sources) && shot->frame < 0;
    return is_alone ? cli_format("%s", folder) : path_under(folder, shot, "");
}

static tn_status use_tensors(cli_outputs *outputs, const cli_shot *shot, cli_tensor *tensors,
                             size_t count) {
    const cli_output_options *options = outputs->options;
    if (options->dump_folder) {
        char *folder = folder_for(outputs, options->dump_folder, shot);
        const tn_frame frame = img_frame(&shot->image);
        const tn_status status = cli_write_dump(folder, outputs->model, &frame, tensors, count);
        free(folder);
        CLI_TRY(status);
    }
    for (size_t i = 0; i < count; i++) CLI_TRY(cli_tensor_convert(&tensors[i], TN_FLOAT32));
    if (options->contract.tensor)
        CLI_TRY(cli_save_file(options->contract.tensor, tensors[0].data,
                              cli_tensor_bytes(&tensors[0])));
    return cli_references_compare(&outputs->references, tensors + 1, count - 1);
}

static tn_status inspect(void *user, tn_vision *model, const cli_shot *shot) {
    cli_outputs *outputs = user;
    cli_tensor *tensors;
    size_t count;
    tn_status status = cli_read_model_tensors(outputs->engine, model, &tensors, &count);
    if (status == TN_OK) status = use_tensors(outputs, shot, tensors, count);
    cli_tensors_free(tensors, count);
    return status;
}

static tn_status write_artifacts(const cli_outputs *outputs, const cli_shot *shot) {
    const cli_contract_options *contract = &outputs->options->contract;
    if (!contract->semantic_folder && !contract->mask_folder) return TN_OK;
    const tn_frame frame = img_frame(&shot->image);
    cli_mask_transform transform;
    CLI_TRY(cli_make_mask_transform(outputs->model, &frame, &transform));
    char *folder = folder_for(
        outputs, contract->mask_folder ? contract->mask_folder : contract->semantic_folder, shot);
    const tn_status status =
        contract->mask_folder ? cli_write_mask_artifacts(folder, &transform, shot->results)
                              : cli_write_semantic_artifacts(folder, outputs->model, shot->results);
    free(folder);
    return status;
}

static tn_status write_yolo_labels(const cli_output_options *options, const cli_shot *shot) {
    if (!options->yolo_folder) return TN_OK;
    char *path = path_under(options->yolo_folder, shot, ".txt");
    cli_output output;
    const tn_status status = cli_output_begin(&output, path);
    free(path);
    CLI_TRY(status);
    return cli_output_end(
        &output, cli_print_yolo_labels(output.stream, shot->results, options->yolo_scores));
}

static tn_status format_text(const cli_outputs *outputs, cli_shot *shot, int kind) {
    const cli_source *source = shot->source;
    size_t size;
    FILE *stream = cli_text_begin(&shot->texts[kind], &size);
    tn_status status = TN_OK;
    if (kind == TEXT_FOR_PEOPLE)
        cli_print_results(stream, source->path, shot->frame, shot->results);
    if (kind == TEXT_JSON)
        cli_json_write(stream,
                       cli_results_json(source->path, shot->frame, shot->read_ms, shot->results));
    if (kind == TEXT_COCO) {
        const int64_t id =
            outputs->numbers_are_ids ? strtoll(source->name, NULL, 10) : (int64_t)shot->number;
        status = cli_print_coco_results(stream, &outputs->coco_ids, cli_base_name(source->path), id,
                                        shot->results);
    }
    cli_text_end(stream);
    return status;
}

static tn_status prepare(void *user, cli_shot *shot) {
    const cli_outputs *outputs = user;
    const cli_output_options *options = outputs->options;
    if (!options->json) CLI_TRY(format_text(outputs, shot, TEXT_FOR_PEOPLE));
    if (options->json || outputs->json.stream) CLI_TRY(format_text(outputs, shot, TEXT_JSON));
    if (outputs->coco.stream) CLI_TRY(format_text(outputs, shot, TEXT_COCO));
    CLI_TRY(write_yolo_labels(options, shot));
    CLI_TRY(write_artifacts(outputs, shot));
    return cli_pictures_draw(&outputs->pictures, shot);
}

// The notes wait for the first results, so that a run which fails says only why.
static void write_texts(cli_outputs *outputs, const cli_shot *shot) {
    if (outputs->done++ == 0) {
        cli_explain_backend(outputs->model_path, outputs->model_options,
                            tn_engine_backend(outputs->engine));
        cli_explain_recipe(outputs->model);
        if (tn_engine_backend(outputs->engine) == TN_BACKEND_CUDA &&
            !tn_vision_get_info(outputs->model)->processes_on_device)
            cli_note("resizing and filtering run on the host; see --gpu-processing");
    }
    if (isatty(STDOUT_FILENO)) cli_show_progress(-1, NULL);
    fputs(shot->texts[outputs->options->json ? TEXT_JSON : TEXT_FOR_PEOPLE], stdout);
    if (shot->source->is_video) fflush(stdout);
    if (outputs->json.stream) fputs(shot->texts[TEXT_JSON], outputs->json.stream);
    if (outputs->coco.stream && *shot->texts[TEXT_COCO]) {
        fprintf(outputs->coco.stream, "%s\n%s", outputs->has_coco_results ? "," : "[",
                shot->texts[TEXT_COCO]);
        outputs->has_coco_results = true;
    }
    const tn_vision_summary *summary = tn_vision_results_summary(shot->results);
    const tn_vision_item *best = tn_vision_results_item(shot->results, 0);
    if (summary->task != TN_VISION_CLASSIFY) outputs->truncated += summary->truncated != 0;
    else outputs->has_raw_scores |= best && (best->score > 1 || best->score < 0);
}

static double rate(const cli_outputs *outputs) {
    return 1e3 * (double)outputs->done / (cli_now_ms() - outputs->start_ms);
}

static tn_status deliver(void *user, const cli_shot *shot) {
    cli_outputs *outputs = user;
    const cli_sources *sources = outputs->sources;
    if (!shot->problem) write_texts(outputs, shot);
    else if (sources->count == 1 && shot->frame <= 0)
        return cli_fail(shot->status, "%s", shot->problem);
    else cli_complain("%s", shot->problem);
    outputs->failed += shot->problem != NULL;
    if (cli_exit_code(shot->status) > cli_exit_code(outputs->worst)) outputs->worst = shot->status;
    if (ferror(stdout)) return cli_fail(TN_IO_ERROR, "cannot write the results");

    char progress[64];
    snprintf(progress, sizeof progress, "%zu done, %.1f a second", outputs->done, rate(outputs));
    const ptrdiff_t finished = shot->source - sources->items + !shot->source->is_video;
    cli_show_progress((double)finished / (double)sources->count, progress);
    return cli_pictures_deliver(&outputs->pictures, shot);
}

tn_status cli_outputs_connect(cli_outputs *outputs, const char *model_path,
                              const cli_model_options *model_options, const tn_engine *engine,
                              cli_pipeline *pipeline) {
    const cli_output_options *options = outputs->options;
    const tn_vision *model = pipeline->models[0];
    const tn_vision_task task = tn_vision_get_info(model)->task;
    CLI_TRY(cli_check_task_options(&options->contract, task));
    if (options->coco && task == TN_VISION_CLASSIFY)
        return cli_fail(TN_INVALID_ARGUMENT, "--output-coco has no form for classification");
    if (options->yolo_folder && task == TN_VISION_SEMANTIC)
        return cli_fail(TN_INVALID_ARGUMENT, "--output-yolo has no form for a semantic map");
    if (needs_tensors(options) && tn_vision_get_setting(model, "tile", NULL))
        return cli_fail(TN_INVALID_ARGUMENT,
                        "--dump, --preprocessed-output and --reference-outputs are "
                        "for one inference on an image, so not for --tile");
    outputs->model_path = model_path;
    outputs->model_options = model_options;
    outputs->engine = engine;
    outputs->model = model;
    outputs->start_ms = cli_now_ms();
    pipeline->user = outputs;
    pipeline->inspect = needs_tensors(options) ? inspect : NULL;
    pipeline->prepare = prepare;
    pipeline->deliver = deliver;
    return TN_OK;
}

static tn_status sum_up(const cli_outputs *outputs) {
    fflush(stdout);
    if (outputs->truncated > 0)
        cli_note("warning: --top-k %s cut off further results in %zu of %zu images",
                 tn_vision_get_setting(outputs->model, "top-k", NULL), outputs->truncated,
                 outputs->done);
    if (outputs->has_raw_scores)
        cli_note(
            "the scores are not probabilities; --classification-score-mode logits makes them so");
    if (outputs->sources->skipped > 0)
        cli_note("skipped %zu subfolders or files that are neither images nor videos",
                 outputs->sources->skipped);
    if (outputs->done > 1) cli_note("%zu images, %.1f a second", outputs->done, rate(outputs));
    if (outputs->failed > 0)
        return cli_fail(outputs->worst, "%zu of %zu images failed", outputs->failed,
                        outputs->failed + outputs->done);
    cli_references_print(outputs->options->json ? stderr : stdout, &outputs->references);
    return cli_references_hold(&outputs->references) ? TN_OK : CLI_CHECK_FAILED;
}

tn_status cli_outputs_end(cli_outputs *outputs, tn_status status) {
    cli_show_progress(-1, NULL);
    if (status == TN_OK && outputs->done == 0) status = sum_up(outputs);
    if (outputs->coco.stream && status == TN_OK)
        fputs(outputs->has_coco_results ? "\n]\n" : "[]\n", outputs->coco.stream);
    status = cli_pictures_end(&outputs->pictures, status);
    status = cli_output_end(&outputs->json, status);
    status = cli_output_end(&outputs->coco, status);
    if (status == TN_OK) status = sum_up(outputs);
    cli_coco_ids_release(&outputs->coco_ids);
    cli_references_release(&outputs->references);
    return status;
}
