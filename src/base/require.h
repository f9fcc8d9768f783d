// How the entry points of the C ABI check their arguments.
#ifndef TN_BASE_REQUIRE_H
#define TN_BASE_REQUIRE_H

#include "base/status.h"

// Returns from a public function if one of its arguments is null.
#define TN_REQUIRE(argument)                                                                       \
    do {                                                                                           \
        if (!(argument))                                                                           \
            return tn_fail(TN_INVALID_ARGUMENT, "%s: %s is null", __func__, #argument);            \
    } while (0)

// The same for the place of a result, which it clears.
#define TN_REQUIRE_OUT(out)                                                                        \
    do {                                                                                           \
        TN_REQUIRE(out);                                                                           \
        *(out) = NULL;                                                                             \
    } while (0)

#endif
