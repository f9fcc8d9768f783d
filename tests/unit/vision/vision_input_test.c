#include <stdlib.h>

#include "base/dtype.h"
#include "input/tiles.h"
#include "run/runner.h"
#include "support/test.h"

static tn_vision *make_preprocessor(const char *shape, const char *resize, const char *order) {
    const tn_vision_option options[] = {
        {"input-shape", shape}, {"resize", resize}, {"color-order", order}, {"normalize", "false"}};
    tn_vision *vision = NULL;
    assert_ok(tn_vision_create_detached(NULL, 0, options, 4, &vision));
    return vision;
}

// The last row has no padding, so that the sanitizer sees a read past it.
static tn_frame random_frame(tn_test_random *random, tn_pixel_format format) {
    tn_frame frame = {.struct_size = sizeof frame, .format = format, .bit_depth = 12};
    frame.width = (int32_t)tn_test_integer(random, 1, 70);
    frame.height = (int32_t)tn_test_integer(random, 1, 70);
    frame.region.x = (int32_t)tn_test_integer(random, 0, frame.width - 1);
    frame.region.y = (int32_t)tn_test_integer(random, 0, frame.height - 1);
    frame.region.width = (int32_t)tn_test_integer(random, 1, frame.width - frame.region.x);
    frame.region.height = (int32_t)tn_test_integer(random, 1, frame.height - frame.region.y);
    const bool has_chroma = format == TN_PIXEL_NV12;
    const size_t row_size =
        tnv_bytes_per_pixel(format) * (size_t)(frame.width + (has_chroma & frame.width));
    const size_t rows = (size_t)(frame.height + (has_chroma ? (frame.height + 1) / 2 : 0));
    frame.row_stride = row_size + (size_t)tn_test_integer(random, 0, 5);
    const size_t size = frame.row_stride * (rows - 1) + row_size;
    uint8_t *pixels = malloc(size);
    for (size_t i = 0; i < size; i++) pixels[i] = (uint8_t)tn_test_integer(random, 0, 255);
    frame.pixels = pixels;
    return frame;
}

static void check_against_single_pixels(tn_vision *vision, const tn_frame *given) {
    const tnv_recipe *recipe = &vision->recipe;
    const size_t size = tnv_image_size(&recipe->target);
    void *by_rows = malloc(size), *by_pixels = malloc(size);
    assert_ok(tn_vision_preprocess(vision, given, by_rows, size));

    tn_frame frame;
    tnv_geometry geometry;
    assert_ok(tnv_frame_read(given, true, &frame));
    assert_ok(tnv_place(recipe, frame.region, &geometry));
    const tnv_resize resize =
        tnv_describe_resize(recipe, tnv_frame_source(&frame), &geometry, by_pixels);
    for (int32_t y = 0; y < recipe->target.height; y++)
        for (int32_t x = 0; x < recipe->target.width; x++) tnv_resize_pixel(&resize, x, y);
    assert_memory_equal(by_rows, by_pixels, size);
    free(by_rows);
    free(by_pixels);
}

static void the_hosts_rows_equal_the_gpus_pixels(void **state) {
    (void)state;
    static const char *const shapes[] = {"1x3x23x23", "1x19x19x3", "1x1x16x16"};
    static const char *const modes[] = {"letterbox", "stretch", "center-crop"};
    tn_test_random random = 1;
    for (int i = 0; i < 9; i++) {
        tn_vision *vision = make_preprocessor(shapes[i / 3], modes[i % 3], i % 2 ? "BGR" : "RGB");
        for (int round = 0; round < 70; round++) {
            const tn_frame frame = random_frame(&random, round % (TN_PIXEL_NV12 + 1));
            check_against_single_pixels(vision, &frame);
            free((void *)frame.pixels);
        }
        tn_vision_destroy(vision);
    }
}

static void each_format_gives_its_colour(void **state) {
    (void)state;
    static const struct {
        tn_pixel_format format;
        uint8_t bytes[4];
        float rgb[3];
    } cases[] = {
        {TN_PIXEL_RGB, {1, 2, 3}, {1, 2, 3}},
        {TN_PIXEL_BGR, {1, 2, 3}, {3, 2, 1}},
        {TN_PIXEL_RGBA, {1, 2, 3, 0}, {1, 2, 3}},
        {TN_PIXEL_BGRA, {1, 2, 3, 0}, {3, 2, 1}},
        {TN_PIXEL_MONO8, {77}, {77, 77, 77}},
        {TN_PIXEL_MONO16, {0xbc, 0x0a}, {0xab, 0xab, 0xab}},
        {TN_PIXEL_MONO16, {0x00, 0x10}, {255, 255, 255}}, // past its 12 bits
        {TN_PIXEL_NV12, {235, 0, 128, 128}, {255, 255, 255}},
        {TN_PIXEL_NV12, {16, 0, 128, 128}, {0, 0, 0}},
        {TN_PIXEL_NV12, {81, 0, 90, 240}, {254, 0, 0}},
        {TN_PIXEL_NV12, {41, 0, 240, 110}, {0, 0, 255}},
    };
    tn_vision *vision = make_preprocessor("1x3x2x2", "stretch", "RGB");
    for (size_t i = 0; i < TNV_COUNT_OF(cases); i++) {
        const tn_frame frame = {sizeof frame,   cases[i].format, cases[i].bytes, 1, 1,
                                .bit_depth = 12};
        float tensor[12];
        assert_ok(tn_vision_preprocess(vision, &frame, tensor, sizeof tensor));
        for (size_t k = 0; k < 12; k++) assert_float_equal(tensor[k], cases[i].rgb[k / 4], 0);
    }
    tn_vision_destroy(vision);
}

static void a_bad_frame_is_refused(void **state) {
    (void)state;
    static const uint8_t pixels[48];
    static const struct {
        tn_frame frame;
        const char *text;
    } cases[] = {
        {{0, TN_PIXEL_RGB, pixels, 4, .height = 4}, "struct_size"},
        {{sizeof(tn_frame), TN_PIXEL_RGB, NULL, 4, .height = 4}, "null"},
        {{sizeof(tn_frame), 99, pixels, 4, .height = 4}, "format"},
        {{sizeof(tn_frame), TN_PIXEL_RGB, pixels, 0, .height = 4}, "0x4"},
        {{sizeof(tn_frame), TN_PIXEL_RGB, pixels, 4, 4, .row_stride = 11}, "stride"},
        {{sizeof(tn_frame), TN_PIXEL_RGB, pixels, 4, 4, .region = {1, 0, 4, 4}}, "not inside"},
        {{sizeof(tn_frame), TN_PIXEL_RGB, pixels, 4, 4, .region = {1, 0, INT32_MAX, 4}},
         "not inside"},
        {{sizeof(tn_frame), TN_PIXEL_MONO16, pixels, 4, 4, .bit_depth = 7}, "bits"},
        {{sizeof(tn_frame), TN_PIXEL_RGB, pixels, 4, 4, .on_device = 1}, "host memory"},
    };
    tn_vision *vision = make_preprocessor("1x3x2x2", "stretch", "RGB");
    float tensor[12];
    for (size_t i = 0; i < TNV_COUNT_OF(cases); i++)
        assert_fails(tn_vision_preprocess(vision, &cases[i].frame, tensor, sizeof tensor),
                     TN_INVALID_ARGUMENT, cases[i].text);
    const tn_frame huge = {sizeof huge, TN_PIXEL_RGB, pixels, 1 << 16, .height = 1 << 15};
    assert_fails(tn_vision_preprocess(vision, &huge, tensor, sizeof tensor), TN_LIMIT_EXCEEDED,
                 "limit");
    assert_fails(tn_vision_preprocess(vision, &huge, tensor, 47), TN_INVALID_ARGUMENT, "48 bytes");
    tn_vision_destroy(vision);
}

static void tiles_cover_the_region_and_overlap_as_asked(void **state) {
    (void)state;
    tn_test_random random = 2;
    for (int round = 0; round < 500; round++) {
        const tnv_options options = {.tile = (int32_t)tn_test_integer(&random, 16, 300),
                                     .overlap = (float)tn_test_integer(&random, 0, 9) / 10};
        const tn_region row = {5, 7, (int32_t)tn_test_integer(&random, 1, 2000), 10};
        int32_t end = row.x;
        for (size_t i = 0; i < tnv_tile_count(&options, row); i++) {
            const tnv_tile tile = tnv_tile_at(&options, row, i);
            const int32_t least = i > 0 ? (int32_t)((float)options.tile * options.overlap) : 0;
            assert_true(end - tile.region.x >= least);
            assert_in_range(tile.own_x, tile.region.x, end);
            assert_int_equal(tile.region.width, tnv_min(options.tile, row.width));
            end = tile.region.x + tile.region.width;
        }
        assert_int_equal(end, row.x + row.width);
    }
}

static void every_half_reads_as_the_engines(void **state) {
    (void)state;
    for (uint32_t bits = 0; bits <= UINT16_MAX; bits++) {
        const float got = tnv_float_from_half(bits), wanted = tn_float16_to_float((uint16_t)bits);
        assert_true(isnan(wanted) ? isnan(got)
                                  : got == wanted && !signbit(got) == !signbit(wanted));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_rows_equal_the_gpus_pixels),
        cmocka_unit_test(each_format_gives_its_colour),
        cmocka_unit_test(a_bad_frame_is_refused),
        cmocka_unit_test(tiles_cover_the_region_and_overlap_as_asked),
        cmocka_unit_test(every_half_reads_as_the_engines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
