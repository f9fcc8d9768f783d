// A program of the first release. It is built against each release's stored headers, and run with
// today's libraries on that release's files, which lie in the working folder.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "headers.inc"

#define CHECK(condition) check(condition, #condition)
#define CALL(call) check((call) == TN_OK, #call)

static void check(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "failed: %s\nlast error: %s\n", what, tn_last_error());
    exit(1);
}

static tn_status count_layer(void *user, const char *layer, size_t length, float milliseconds) {
    CHECK(strlen(layer) == length && milliseconds >= 0);
    ++*(int *)user;
    return TN_OK;
}

// The library fills in no more of a struct than the caller has.
static void describe(const tn_engine *engine) {
    struct {
        tn_tensor_info info;
        char beyond[8];
    } input = {{.struct_size = sizeof input.info}, "intact"};
    CALL(tn_engine_input(engine, 0, &input.info));
    CHECK(strcmp(input.beyond, "intact") == 0 && strcmp(input.info.name, "x") == 0);
    CHECK(input.info.dtype == TN_FLOAT32 && input.info.shape.rank == 4);
    CHECK(strcmp(input.info.dim_names[0], "N") == 0);

    tn_shape most;
    CALL(tn_engine_shape_range(engine, 0, "x", NULL, NULL, &most));
    CHECK(most.dims[0] == 4);
    CHECK(strcmp(tn_plan_find_metadata(tn_engine_plan(engine), "kept"), "yes") == 0);
}

static void run_a_stored_plan(void) {
    tn_engine *engine = NULL;
    tn_context *context = NULL;
    tn_callback *profiler = NULL;
    tn_host_tensor *input = NULL, *expected = NULL, output;
    int layers = 0;
    CALL(tn_engine_open("classifier/avx2.plan", NULL, NULL, &engine));
    describe(engine);
    CALL(tn_tensor_file_load("classifier/test_data_set_0/input_0.pb", &input));
    CALL(tn_tensor_file_load("classifier/test_data_set_0/output_0.pb", &expected));
    CALL(tn_context_create(engine, &context));
    CALL(tn_profiler_create(count_layer, &layers, &profiler));
    CALL(tn_context_set_profiler(context, profiler));
    input->name = "x";
    CALL(tn_context_run(context, input, 1, &output, 1));
    CHECK(layers > 0 && tn_shape_elements(&output.shape) == 5);
    for (int i = 0; i < 5; i++)
        CHECK(fabsf(((const float *)output.data)[i] - ((const float *)expected->data)[i]) < 1e-4F);
    input->shape.dims[0] = 5;
    CHECK(tn_context_run(context, input, 1, &output, 1) == TN_INVALID_ARGUMENT);
    tn_context_destroy(context);
    tn_callback_release(profiler);
    tn_tensor_file_free(expected);
    tn_tensor_file_free(input);
    tn_engine_destroy(engine);
}

static void read_stored_caches(void) {
    static char bytes[1 << 16];
    tn_timing_cache *timings = NULL;
    tn_calibration *calibration = NULL;
    FILE *file = fopen("timings", "rb");
    CHECK(file);
    CALL(tn_timing_cache_create(bytes, fread(bytes, 1, sizeof bytes, file), &timings));
    CHECK(tn_timing_cache_count(timings) > 0);
    file = freopen("calibration.txt", "rb", file);
    CHECK(file);
    CALL(tn_calibration_create(bytes, fread(bytes, 1, sizeof bytes, file), &calibration));
    fclose(file);
    tn_calibration_destroy(calibration);
    tn_timing_cache_destroy(timings);
}

// Its three scores are an image's mean red, green and blue.
static tn_engine *build_classifier(void) {
    const tn_build_options options = {
        .struct_size = sizeof options, .backend = TN_BACKEND_CPU, .flags = TN_BUILD_NO_CACHE};
    const tn_tensor_info input = {
        .struct_size = sizeof input, .name = "x", .dtype = TN_FLOAT32, .shape = {4, {1, 3, 8, 8}}};
    const tn_node_attribute attributes[] = {{"axes", TN_ATTRIBUTE_INTS, (int64_t[]){2, 3}, 2},
                                            {"keepdims", TN_ATTRIBUTE_INT, &(int64_t){0}, 0}};
    const tn_node_info mean = {.struct_size = sizeof mean,
                               .op_type = "ReduceMean",
                               .inputs = (const char *[]){"x"},
                               .input_count = 1,
                               .outputs = (const char *[]){"y"},
                               .output_count = 1,
                               .attributes = attributes,
                               .attribute_count = 2};
    tn_network *network = NULL;
    tn_config *config = NULL;
    tn_builder *builder = NULL;
    tn_plan *plan = NULL;
    tn_runtime *runtime = NULL;
    tn_engine *engine = NULL;
    CALL(tn_network_create(17, &network));
    CALL(tn_network_add_input(network, &input));
    CALL(tn_network_add_node(network, &mean));
    CALL(tn_network_mark_output(network, "y"));
    CALL(tn_config_create(&options, &config));
    CALL(tn_builder_create(NULL, &builder));
    CALL(tn_builder_build(builder, network, config, &plan));
    CALL(tn_runtime_create(NULL, NULL, &runtime));
    CALL(tn_runtime_load(runtime, plan, &engine));
    tn_runtime_destroy(runtime);
    tn_plan_destroy(plan);
    tn_builder_destroy(builder);
    tn_config_destroy(config);
    tn_network_destroy(network);
    return engine;
}

static void classify_a_frame(void) {
    static const tn_vision_option options[] = {{"task", "cls"}, {"class-names", "r\ng\nb"}};
    const tn_frame green = {
        .struct_size = sizeof green, .pixels = (uint8_t[]){0, 255, 0}, .width = 1, .height = 1};
    tn_engine *engine = build_classifier();
    tn_vision *vision = NULL;
    tn_vision_results *results = NULL;
    CALL(tn_vision_create(engine, options, 2, &vision));
    CALL(tn_vision_results_create(&results));
    CALL(tn_vision_run(vision, &green, 1, &results));
    CHECK(tn_vision_results_summary(results)->task == TN_VISION_CLASSIFY);
    CHECK(strcmp(tn_vision_results_item(results, 0)->label, "g") == 0);
    tn_vision_results_destroy(results);
    tn_vision_destroy(vision);
    tn_engine_destroy(engine);
}

int main(void) {
    CALL(tn_check_version(TN_VERSION));
    run_a_stored_plan();
    read_stored_caches();
    classify_a_frame();
    return 0;
}
