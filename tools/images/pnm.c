// PPM and PGM, in text (P3, P2) or binary (P6, P5).
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "images/codec.h"

typedef struct reader {
    const uint8_t *next, *end;
    bool is_text;
    int64_t most; // the value of white
} reader;

static tn_status damaged(const char *reason) {
    return img_fail(TN_INVALID_ARGUMENT, "a damaged PPM or PGM: %s", reason);
}

// -1 if none comes next.
static int64_t read_number(reader *input) {
    for (bool in_comment = false; input->next < input->end; input->next++) {
        const uint8_t letter = *input->next;
        in_comment = letter == '#' || (in_comment && letter != '\n' && letter != '\r');
        if (!in_comment && !isspace(letter)) break;
    }
    if (input->next == input->end || !isdigit(*input->next)) return -1;
    int64_t number = 0;
    for (; input->next < input->end && isdigit(*input->next); input->next++)
        if ((number = number * 10 + (*input->next - '0')) > INT32_MAX) return -1;
    return number;
}

static int64_t read_sample(reader *input) {
    if (input->is_text) return read_number(input);
    const int64_t first = *input->next++;
    return input->most > 255 ? first << 8 | *input->next++ : first;
}

static tn_status read_samples(reader *input, size_t count, size_t copies, uint8_t *to) {
    if (!input->is_text && input->most == 255 && copies == 1) {
        memcpy(to, input->next, count);
        return TN_OK;
    }
    for (size_t i = 0; i < count; i++, to += copies) {
        const int64_t sample = read_sample(input);
        if (sample < 0 || sample > input->most)
            return damaged("a value is missing or out of range");
        const float scaled = rintf((float)sample * 255 / (float)input->most);
        memset(to, input->most == UINT16_MAX ? (int)(sample >> 8) : (int)scaled, copies);
    }
    return TN_OK;
}

tn_status img_decode_pnm(img_decoding *decoding) {
    const uint8_t form = decoding->bytes[1];
    reader input = {decoding->bytes + 2, decoding->bytes + decoding->size, form <= '3', 0};
    const int64_t width = read_number(&input);
    const int64_t height = read_number(&input);
    input.most = read_number(&input);
    if (width < 0 || height < 0 || input.most < 1 || input.most > UINT16_MAX ||
        input.next == input.end)
        return damaged("its header cannot be read");
    IMG_TRY(img_check_size(width, height, decoding->pixel_limit));

    const size_t channels = form == '3' || form == '6' ? 3 : 1;
    const size_t count = (size_t)(width * height) * channels;
    const size_t least_size = !input.is_text && input.most > 255 ? 2 * count : count;
    const size_t rest = (size_t)(input.end - input.next);
    if (rest <= least_size) return damaged("the file ends early");
    // One white space ends the header, but Windows programs write two.
    if (!input.is_text)
        input.next += rest == least_size + 2 && memcmp(input.next, "\r\n", 2) == 0 ? 2 : 1;
    IMG_TRY(img_reserve(decoding->image, width, height, decoding->pixel_limit));
    return read_samples(&input, count, 3 / channels, decoding->image->pixels);
}
