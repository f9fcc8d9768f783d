// What the stand-in's calls share.
#ifndef TN_TESTS_STAND_IN_STATE_H
#define TN_TESTS_STAND_IN_STATE_H

#include "backend/cuda/driver.h"
#include "stand_in/stand_in.h"

// Each call has the type and the symbol that Tenon looks for.
#define DECLARE_CALL(name, suffix, parameters) int name parameters __asm__(#name suffix);
TN_CUDA_CALLS(DECLARE_CALL)
#undef DECLARE_CALL

enum { MOST_SHARED_BYTES = 232448 };

#define REQUIRE(rule) ((rule) ? (void)0 : broken(__func__, #rule))
_Noreturn void broken(const char *call, const char *rule);

// Starts a counted call of the driver, and returns from it if it is to fail.
#define ENTER() TN_TRY(enter(__func__))
int enter(const char *call);
bool takes_failure(void);

typedef enum kind { MEMORY, PINNED, STREAM, EVENT, MODULE, GRAPH, REPLAY, PROGRAM } kind;

// An object is `size` zeroed bytes, and its handle is their address, which goes to `*out`.
int make(kind what, size_t size, void *out);
int destroy(kind what, void *object);
bool exists(kind what, const void *object);

bool is_stream(const tn_native_stream *stream); // null is one too

// False if the bytes start inside a block of memory and run past its end.
bool stays_in_bounds(const void *start, size_t size);

// The GPU's clock is the number of kernels that it has run.
void run_kernels(size_t count);
int64_t kernels_run(void);
int await_kernels(void);

#endif
