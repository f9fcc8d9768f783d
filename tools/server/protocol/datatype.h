// The protocol's names for element types.
#ifndef TENON_SERVER_PROTOCOL_DATATYPE_H
#define TENON_SERVER_PROTOCOL_DATATYPE_H

#include "tenon/base.h"

// Such as "FP32". The string is static.
const char *srv_datatype_name(tn_dtype dtype);

// TN_DTYPE_NONE if Tenon has no such type.
tn_dtype srv_datatype_of(const char *name);

#endif
