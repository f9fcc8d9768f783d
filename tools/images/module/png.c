#include <png.h>
#include <string.h>

#include "images/module/module.h"

typedef struct reader {
    const uint8_t *next, *end;
} reader;

static void on_error(png_structp png, const char *text) {
    img_fail(TN_INVALID_ARGUMENT, "a damaged PNG: %s", text);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *text) {
    (void)png;
    (void)text;
}

static void read_bytes(png_structp png, png_bytep to, size_t size) {
    reader *input = png_get_io_ptr(png);
    if (size > (size_t)(input->end - input->next)) png_error(png, "the file ends early");
    memcpy(to, input->next, size);
    input->next += size;
}

static tn_status read_image(png_structp png, png_infop info, img_decoding *decoding) {
    png_set_user_limits(png, PNG_UINT_31_MAX,
                        PNG_UINT_31_MAX); // the pixel limit is the one to name
    png_read_info(png, info);
    img_image *image = decoding->image;
    IMG_TRY(img_reserve(image, png_get_image_width(png, info), png_get_image_height(png, info),
                        decoding->pixel_limit));
    png_uint_32 exif_size = 0;
    png_bytep exif = NULL;
    if (png_get_eXIf_1(png, info, &exif_size, &exif))
        decoding->orientation = img_exif_orientation(exif, exif_size);

    png_set_expand(png);
    png_set_strip_16(png);
    png_set_strip_alpha(png);
    png_set_gray_to_rgb(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int32_t y = 0; y < image->height; y++) png_read_row(png, img_row(image, y), NULL);
    return TN_OK;
}

static tn_status try_read(png_structp png, png_infop info, img_decoding *decoding) {
    if (setjmp(png_jmpbuf(png))) return TN_INVALID_ARGUMENT;
    return read_image(png, info, decoding);
}

tn_status img_decode_png(img_decoding *decoding) {
    reader input = {decoding->bytes, decoding->bytes + decoding->size};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &input, read_bytes);
    const tn_status status = info ? try_read(png, info, decoding)
                                  : img_fail(TN_OUT_OF_MEMORY, "out of memory for a PNG");
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}

tn_status img_encode_png(FILE *stream, const img_image *image) {
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGB,
                     .flags = PNG_IMAGE_FLAG_FAST};
    if (png_image_write_to_stdio(&png, stream, false, image->pixels, 0, NULL)) return TN_OK;
    return img_fail(TN_IO_ERROR, "cannot write a PNG: %s", png.message);
}
