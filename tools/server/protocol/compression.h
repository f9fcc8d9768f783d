// HTTP's content codings.
#ifndef TENON_SERVER_PROTOCOL_COMPRESSION_H
#define TENON_SERVER_PROTOCOL_COMPRESSION_H

#include "server/buffer.h"

typedef enum srv_coding { SRV_IDENTITY, SRV_GZIP, SRV_DEFLATE } srv_coding;

const char *srv_coding_name(srv_coding coding);

// From Content-Encoding, which may be null. Fails with TN_UNSUPPORTED.
tn_status srv_read_coding(const char *header, srv_coding *coding);

// The best that Accept-Encoding allows; it may be null.
srv_coding srv_accepted_coding(const char *header);

// These replace the buffer's bytes, or after a failure leave them.
tn_status srv_compress(srv_buffer *buffer, srv_coding coding);
tn_status srv_decompress(srv_buffer *buffer, srv_coding coding, size_t limit);

#endif
