// What products cost on each instruction set, for the rewrites to weigh.
#ifndef TN_CPU_SELECT_COSTS_H
#define TN_CPU_SELECT_COSTS_H

#include "backend/cpu/machine.h"
#include "ir/target.h"

tn_product_costs tn_cpu_product_costs(const tn_cpu_machine *machine, bool has_winograd);

#endif
