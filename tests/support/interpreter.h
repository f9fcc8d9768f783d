// Runs a graph of primitives on their references, with no back end and no engine.
#ifndef TN_TESTS_SUPPORT_INTERPRETER_H
#define TN_TESTS_SUPPORT_INTERPRETER_H

#include "ir/build.h"

// The value of a dimension with each symbol at its typical value.
tn_scalar tn_test_typical(tn_dim dim);

// Runs `graph` with each symbol at its typical value, on floating inputs filled from `seed`, and
// fills `outputs` with tensors that live as long as the module. If the graph has been laid out,
// each value lies in its place, so views and concats do nothing, and a place outside its storage
// fails the test.
void tn_test_interpret(tn_graph *graph, uint64_t seed, tn_tensor *outputs);

#endif
