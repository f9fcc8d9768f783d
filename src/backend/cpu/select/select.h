// Chooses a routine for each node, and packs its weights. Nothing is timed: rules decide.
#ifndef TN_CPU_SELECT_SELECT_H
#define TN_CPU_SELECT_SELECT_H

#include "backend/backend.h"

tn_target tn_cpu_target(const tn_select_options *options);
tn_status tn_cpu_select(tn_selection *selection);

#endif
