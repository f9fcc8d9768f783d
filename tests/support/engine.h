// For tests of the public API: small networks in a few lines, run on every back end that is here.
#ifndef TN_TESTS_SUPPORT_ENGINE_H
#define TN_TESTS_SUPPORT_ENGINE_H

#include <stdatomic.h>

#include "support/test.h"
#include "tenon/construct.h"
#include "tenon/tenon.h"

// The one that the tests now run on.
extern tn_backend_kind tn_test_backend;

// Runs the tests on the CPU, and again on CUDA if it can be used. Returns how many failed.
#define TN_RUN_ON_EACH_BACKEND(tests) tn_test_each_backend(tests, sizeof(tests) / sizeof *(tests))
int tn_test_each_backend(const struct CMUnitTest *tests, size_t count);

// ---- Networks. A shape is text such as "N 3 4", and a list of names is such as "a b" ----

tn_shape tn_test_shape(const char *text);
tn_network *tn_test_network(void);

// A null shape leaves the rank open.
void tn_test_input(tn_network *network, const char *name, tn_dtype dtype, const char *shape);
void tn_test_output(tn_network *network, const char *name);
void tn_test_weights(tn_network *network, const char *name, tn_dtype dtype, const char *shape,
                     const void *data);

// The node's name is that of its first output. "domain.Operator" names a domain, and "-" an input
// that is left out. `attributes` end in one with no name, and may be null.
void tn_test_node(tn_network *network, const char *type, const char *inputs, const char *outputs,
                  const tn_node_attribute *attributes);

// x (1, 1, 32, 32) -> y = 2 x + 1, by a convolution with the weights "kernel" and "bias".
tn_network *tn_test_convolution(void);
enum { TN_TEST_PIXELS = 32 * 32 };

// x (N, 4) -> y = softmax(hidden) w, where hidden = relu(x w) and w swaps neighbours. It has layers
// that do not fuse, and so needs scratch memory.
tn_network *tn_test_chain(void);

// A convolution large enough that a GPU has several kernels to choose from.
tn_network *tn_test_tunable(void);

// ---- Building and running. These take over the network and the config, which may be null ----

// Keeps tests out of the user's cache folder, but lets them share one that TENON_CACHE_DIR names.
uint32_t tn_test_cache_flag(void);

// For this back end, and by rule.
tn_config *tn_test_config(uint32_t flags);
tn_status tn_test_try_build(tn_network *network, tn_config *config, tn_plan **plan);
tn_plan *tn_test_plan(tn_network *network, tn_config *config);
tn_engine *tn_test_load(const tn_plan *plan);
tn_engine *tn_test_engine(tn_network *network, tn_config *config);

// The context is all that keeps its engine alive.
tn_context *tn_test_context(tn_network *network, tn_config *config);

tn_host_tensor tn_test_tensor(tn_dtype dtype, const char *shape, const void *data);

// Each runs that network and checks every element of its output.
void tn_test_check_convolution(tn_context *context, float kernel, float bias);
void tn_test_check_chain(tn_context *context, int64_t rows);

// The chain's input and its expected output, a row at a time.
void tn_test_chain_row(int64_t row, float input[4], float output[4]);

// An engine's first input and output, in zeroed device memory and bound to a new context.
typedef struct tn_test_bound {
    tn_engine *engine;
    tn_device *device;
    tn_context *context;
    tn_stream *stream;
    void *input, *output; // TN_TEST_PIXELS floats each
} tn_test_bound;

// Takes over the engine. A dynamic first dimension is set to 2.
tn_test_bound tn_test_bind(tn_engine *engine);
void tn_test_unbind(tn_test_bound *bound);

// An allocator over the back end's own, which counts its blocks.
typedef struct tn_test_pool {
    tn_callback *allocator;
    tn_device *device;
    atomic_int live, made;
    int most; // once it has made so many, it refuses
} tn_test_pool;

void tn_test_pool_open(tn_test_pool *pool);

// Fails the test unless every block has come back.
void tn_test_pool_close(tn_test_pool *pool);

tn_callback_state tn_test_state(const tn_callback *callback);

#define assert_shape(shape, text) tn_test_check_shape(shape, text, __FILE__, __LINE__)
void tn_test_check_shape(tn_shape shape, const char *text, const char *file, int line);

#endif
