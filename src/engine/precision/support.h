// Telling the user of a precision that was asked for, and that the device lacks.
#ifndef TN_ENGINE_PRECISION_SUPPORT_H
#define TN_ENGINE_PRECISION_SUPPORT_H

#include "engine/build.h"

// Warns once of each, whether the whole build asks for it or a layer rule does.
void tn_warn_of_missing_precisions(const tn_build_request *request,
                                   const tn_select_options *options);

#endif
