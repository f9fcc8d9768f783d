#include "server/protocol/compression.h"

#include <string.h>
#include <strings.h>
#include <zlib.h>

#include "server/status.h"

enum { PIECE = 1 << 16, GZIP_FRAMING = 16, MEMORY_LEVEL = 8 };

static const char *const names[] = {"identity", "gzip", "deflate"};

const char *srv_coding_name(srv_coding coding) {
    return names[coding];
}

// -1 if the first `length` characters name none.
static int find_coding(const char *text, size_t length) {
    for (int i = 0; i < (int)CLI_COUNT(names); i++)
        if (strlen(names[i]) == length && strncasecmp(names[i], text, length) == 0) return i;
    return -1;
}

tn_status srv_read_coding(const char *header, srv_coding *coding) {
    const int found = header && *header ? find_coding(header, strlen(header)) : SRV_IDENTITY;
    if (found < 0)
        return cli_fail(TN_UNSUPPORTED, "Content-Encoding is '%.64s'; use gzip or deflate", header);
    *coding = (srv_coding)found;
    return TN_OK;
}

// The header reads as "deflate, gzip;q=0.5".
srv_coding srv_accepted_coding(const char *header) {
    srv_coding best = SRV_IDENTITY;
    double best_weight = 0;
    for (const char *item = header; item && *(item += strspn(item, ", \t"));) {
        const size_t length = strcspn(item, ",");
        const int coding = find_coding(item, strcspn(item, ",; \t"));
        const char *equals = memchr(item, '=', length);
        const double weight = equals ? strtod(equals + 1, NULL) : 1;
        if (coding >= 0 && weight > best_weight) {
            best = (srv_coding)coding;
            best_weight = weight;
        }
        item += length;
    }
    return best;
}

static int window_bits(srv_coding coding) {
    return MAX_WBITS + (coding == SRV_GZIP ? GZIP_FRAMING : 0);
}

// Feeds the stream piece by piece, since zlib counts in 32 bits. Returns zlib's last code.
static int pump(z_stream *stream, int (*convert)(z_streamp, int), int last_flush,
                const srv_buffer *from, srv_buffer *to, size_t limit) {
    int code = Z_OK;
    while (code == Z_OK && to->size <= limit) {
        const size_t left = from->size - stream->total_in;
        stream->next_in = left ? (Bytef *)from->data + stream->total_in : NULL;
        stream->avail_in = left < PIECE ? (uInt)left : PIECE;
        stream->next_out = (Bytef *)srv_buffer_reserve(to, PIECE);
        stream->avail_out = PIECE;
        if (!stream->next_out) return Z_MEM_ERROR;
        code = convert(stream, left <= PIECE ? last_flush : Z_NO_FLUSH);
        to->size = stream->total_out;
    }
    return code;
}

static tn_status replace(srv_buffer *buffer, srv_buffer *result, tn_status status) {
    srv_buffer_release(status == TN_OK ? buffer : result);
    if (status == TN_OK) *buffer = *result;
    return status;
}

tn_status srv_compress(srv_buffer *buffer, srv_coding coding) {
    z_stream stream = {0};
    srv_buffer result = {0};
    int code = deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, window_bits(coding), MEMORY_LEVEL,
                            Z_DEFAULT_STRATEGY);
    if (code == Z_OK) code = pump(&stream, deflate, Z_FINISH, buffer, &result, SIZE_MAX);
    deflateEnd(&stream);
    result.has_failed = code != Z_STREAM_END;
    return replace(buffer, &result, srv_buffer_check(&result));
}

tn_status srv_decompress(srv_buffer *buffer, srv_coding coding, size_t limit) {
    z_stream stream = {0};
    srv_buffer result = {0};
    int code = inflateInit2(&stream, window_bits(coding));
    if (code == Z_OK) code = pump(&stream, inflate, Z_NO_FLUSH, buffer, &result, limit);
    result.has_failed = code == Z_MEM_ERROR;
    tn_status status = srv_buffer_check(&result);
    if (result.size > limit)
        status =
            cli_fail(TN_LIMIT_EXCEEDED,
                     "the body is over %zu bytes once decompressed (--http-max-input-size)", limit);
    else if (status == TN_OK && (code != Z_STREAM_END || stream.total_in < buffer->size))
        status = SRV_INVALID("the body is not valid %s: %s", names[coding],
                             stream.msg             ? stream.msg
                             : code == Z_STREAM_END ? "more bytes follow it"
                                                    : "it is cut short");
    inflateEnd(&stream);
    return replace(buffer, &result, status);
}
