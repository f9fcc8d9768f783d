// The server's outcomes, beside the library's. As everywhere in the tools, cli_error says why.
#ifndef TENON_SERVER_STATUS_H
#define TENON_SERVER_STATUS_H

#include "cli/error.h"

enum {
    SRV_PENDING = -100, // no outcome yet: another thread has the request
    // These are HTTP's numbers, negated.
    SRV_UNAUTHORIZED = -401,
    SRV_FORBIDDEN = -403,
    SRV_NOT_FOUND = -404,
    SRV_WRONG_METHOD = -405,
    SRV_HEAD_TOO_LARGE = -431,
};

#define SRV_INVALID(...) cli_fail(TN_INVALID_ARGUMENT, __VA_ARGS__)

#endif
