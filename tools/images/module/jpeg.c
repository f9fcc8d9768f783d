#include <setjmp.h>
#include <string.h>

#include "images/module/module.h"

#include <jpeglib.h>

#include <jerror.h> // after jpeglib.h, which needs stdio.h

// Each scan passes over the whole picture, so a small file with thousands would take hours.
enum { MOST_SCANS = 256, QUALITY = 92 };

typedef struct failure {
    struct jpeg_error_mgr manager;
    jmp_buf exit;
    tn_status status;
} failure;

static void on_error(j_common_ptr codec) {
    failure *state = (failure *)codec->err;
    char text[JMSG_LENGTH_MAX];
    codec->err->format_message(codec, text);
    state->status = codec->is_decompressor
                        ? img_fail(TN_INVALID_ARGUMENT, "a damaged or unsupported JPEG: %s", text)
                        : img_fail(TN_IO_ERROR, "cannot write a JPEG: %s", text);
    longjmp(state->exit, 1);
}

// libjpeg only warns when it makes pixels up. A baseline file that lacks just its end marker is
// whole.
static void on_message(j_common_ptr codec, int level) {
    const int code = codec->err->msg_code;
    if (level >= 0 || !codec->is_decompressor) return;
    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC ||
        (code == JWRN_JPEG_EOF && ((j_decompress_ptr)codec)->progressive_mode))
        on_error(codec);
}

static void on_progress(j_common_ptr codec) {
    if (((j_decompress_ptr)codec)->input_scan_number <= MOST_SCANS) return;
    failure *state = (failure *)codec->err;
    state->status =
        img_fail(TN_LIMIT_EXCEEDED, "the JPEG is over the limit of %d scans", MOST_SCANS);
    longjmp(state->exit, 1);
}

static struct jpeg_error_mgr *watch(failure *state) {
    jpeg_std_error(&state->manager);
    state->manager.error_exit = on_error;
    state->manager.emit_message = on_message;
    return &state->manager;
}

// Writers follow Adobe in storing the inks inverted: 255 is none.
static void read_inks(j_decompress_ptr codec, uint8_t *rgb) {
    uint8_t *inks = codec->client_data;
    jpeg_read_scanlines(codec, &inks, 1);
    for (JDIMENSION x = 0; x < codec->output_width; x++, inks += 4)
        for (int i = 0; i < 3; i++) *rgb++ = (uint8_t)((inks[i] * inks[3] + 127) / 255);
}

static tn_status decompress(j_decompress_ptr codec, img_decoding *decoding) {
    jpeg_mem_src(codec, decoding->bytes, decoding->size);
    jpeg_save_markers(codec, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(codec, TRUE);
    IMG_TRY(img_reserve(decoding->image, codec->image_width, codec->image_height,
                        decoding->pixel_limit));
    for (jpeg_saved_marker_ptr marker = codec->marker_list; marker; marker = marker->next)
        if (decoding->orientation == 0 && marker->data_length > 4 &&
            memcmp(marker->data, "Exif", 4) == 0)
            decoding->orientation = img_exif_orientation(marker->data, marker->data_length);

    const bool has_inks = codec->num_components == 4;
    codec->out_color_space = has_inks ? JCS_CMYK : JCS_RGB;
    if (has_inks)
        codec->client_data = codec->mem->alloc_large((j_common_ptr)codec, JPOOL_IMAGE,
                                                     4 * (size_t)codec->image_width);
    jpeg_start_decompress(codec);
    while (codec->output_scanline < codec->output_height) {
        uint8_t *row = img_row(decoding->image, codec->output_scanline);
        if (has_inks) read_inks(codec, row);
        else jpeg_read_scanlines(codec, &row, 1);
    }
    return TN_OK;
}

// The state lives in the caller, because a jump leaves this function's own variables undefined.
static tn_status try_decompress(j_decompress_ptr codec, failure *state,
                                struct jpeg_progress_mgr *progress, img_decoding *decoding) {
    if (setjmp(state->exit)) return state->status;
    jpeg_create_decompress(codec);
    codec->progress = progress;
    return decompress(codec, decoding);
}

tn_status img_decode_jpeg(img_decoding *decoding) {
    failure state;
    struct jpeg_progress_mgr progress = {.progress_monitor = on_progress};
    struct jpeg_decompress_struct codec = {.err = watch(&state)};
    const tn_status status = try_decompress(&codec, &state, &progress, decoding);
    jpeg_destroy_decompress(&codec);
    return status;
}

static tn_status try_compress(j_compress_ptr codec, failure *state, FILE *stream,
                              const img_image *image) {
    if (setjmp(state->exit)) return state->status;
    jpeg_create_compress(codec);
    jpeg_stdio_dest(codec, stream);
    codec->image_width = (JDIMENSION)image->width;
    codec->image_height = (JDIMENSION)image->height;
    codec->input_components = 3;
    codec->in_color_space = JCS_RGB;
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, QUALITY, TRUE);
    codec->comp_info[0].h_samp_factor = codec->comp_info[0].v_samp_factor = 1; // keeps lines crisp
    jpeg_start_compress(codec, TRUE);
    while (codec->next_scanline < codec->image_height) {
        uint8_t *row = img_row(image, codec->next_scanline);
        jpeg_write_scanlines(codec, &row, 1);
    }
    jpeg_finish_compress(codec);
    return TN_OK;
}

tn_status img_encode_jpeg(FILE *stream, const img_image *image) {
    failure state;
    struct jpeg_compress_struct codec = {.err = watch(&state)};
    const tn_status status = try_compress(&codec, &state, stream, image);
    jpeg_destroy_compress(&codec);
    return status;
}
