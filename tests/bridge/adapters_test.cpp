// The bridge's version check, guard and callback adapters, against TensorRT's headers alone: this
// file stands in for the library's few C symbols, and calls the adapters as TensorRT would.
#include "../../bridges/tensorrt/tenon_tensorrt.cpp" // NOLINT(bugprone-suspicious-include)

#include <csetjmp>
#include <cstdarg>
#include <stdexcept>
extern "C" {
#include <cmocka.h>
}

namespace {

constexpr int32_t own_version = NV_TENSORRT_MAJOR == 8 ? 8601 : NV_TENSORRT_MAJOR * 10000 + 203;
int32_t reported_version;
int library_calls;
std::string events;

void note(const std::string &event) {
    events += event + ";";
}

tn_bridge_call new_call() {
    events.clear();
    return {nullptr,
            [](void *, tn_severity severity, const char *message) {
                note(std::to_string(severity) + " " + message);
            },
            ""};
}

void *refuse(void *log) {
    library_calls++;
    static_cast<trt::ILogger *>(log)->log(trt::ILogger::Severity::kINFO, "starting");
    static_cast<trt::ILogger *>(log)->log(trt::ILogger::Severity::kERROR, "no GPU %s");
    static_cast<trt::ILogger *>(log)->log(trt::ILogger::Severity::kERROR, "giving up");
    return nullptr;
}

} // namespace

extern "C" {
int32_t getInferLibVersion() noexcept {
    return reported_version;
}
bool initLibNvInferPlugins(void *, const char *) {
    return ++library_calls;
}
void *createInferBuilder_INTERNAL(void *log, int32_t) noexcept {
    return refuse(log);
}
void *createInferRuntime_INTERNAL(void *log, int32_t) noexcept {
    return refuse(log);
}
void *createNvOnnxParser_INTERNAL(void *, void *log,
                                  int) noexcept(noexcept(createNvOnnxParser_INTERNAL(nullptr,
                                                                                     nullptr, 0))) {
    return refuse(log);
}
}

namespace {

void another_version_makes_nothing(void **) {
    tn_bridge bridge{};
    library_calls = 0;
    for (const int32_t other : {7203, 9300, 120000}) {
        tn_bridge_call call = new_call();
        reported_version = other;
        assert_int_equal(tn_bridge_open(&call, TN_BRIDGE_VERSION, &bridge), TN_UNAVAILABLE);
        const std::string found = std::to_string(other < 100000 ? other / 1000 : other / 10000);
        assert_true(std::string(call.error).find("but found " + found) != std::string::npos);
    }
    tn_bridge_call call = new_call();
    reported_version = own_version;
    assert_int_equal(tn_bridge_open(&call, TN_BRIDGE_VERSION + 1, &bridge), TN_UNAVAILABLE);
    assert_int_equal(library_calls, 0);
    assert_null(bridge.build);
}

void a_failure_carries_the_first_error_logged(void **) {
    tn_bridge bridge{};
    tn_bridge_call call = new_call();
    reported_version = own_version;
    assert_int_equal(tn_bridge_open(&call, TN_BRIDGE_VERSION, &bridge), TN_OK);
    assert_int_equal(bridge.library_version, NV_TENSORRT_MAJOR == 8 ? 80601 : own_version);

    const tn_bridge_build request{};
    assert_int_equal(bridge.build(&call, &request), TN_DEVICE_ERROR);
    assert_string_equal(call.error, "TensorRT made no builder: no GPU %s");
    assert_string_equal(events.c_str(), "3 starting;1 no GPU %s;1 giving up;");

    call = new_call();
    tn_bridge_engine *engine = nullptr;
    assert_int_equal(bridge.load(&call, "ftrt", 4, &engine), TN_DEVICE_ERROR);
    assert_null(engine);

    events.clear();
    logger().log(trt::ILogger::Severity::kERROR, "outside any call");
    assert_true(events.empty());
}

void throw_one(int kind) {
    if (kind == 0) throw std::bad_alloc();
    if (kind == 1) throw std::runtime_error("odd");
    if (kind == 2) throw kind;
    pass_on(TN_CANCELLED);
}

void no_exception_crosses(void **) {
    const tn_status expected[] = {TN_OUT_OF_MEMORY, TN_INTERNAL_ERROR, TN_INTERNAL_ERROR,
                                  TN_CANCELLED};
    for (int kind = 0; kind < 4; kind++) {
        tn_bridge_call call = new_call();
        assert_int_equal(Guarded<throw_one>::call(&call, kind), expected[kind]);
        assert_int_equal(call.error[0] != '\0', kind != 3);
    }
}

void convert_large_shape() {
    assert_int_equal(to_shape(to_dims({2, {3, INT64_C(1) << 33}})).dims[1], INT64_C(1) << 33);
}

void a_dimension_is_never_cut_short(void **) {
    tn_bridge_call call = new_call();
    assert_int_equal(Guarded<convert_large_shape>::call(&call),
                     NV_TENSORRT_MAJOR == 8 ? TN_LIMIT_EXCEEDED : TN_OK);
}

void times_and_outputs_are_forwarded(void **) {
    events.clear();
    Profiler profiler;
    static_cast<trt::IProfiler &>(profiler).reportLayerTime("unasked", 1);
    profiler.timer = [](void *, const char *layer, float time) {
        note(layer + std::to_string(static_cast<int>(time)));
    };
    static_cast<trt::IProfiler &>(profiler).reportLayerTime("conv", 7);

    OutputAllocator allocator;
    allocator.run.user = &events;
    allocator.run.place = [](void *user, const char *name, size_t size) {
        note(name + std::to_string(size));
        return user;
    };
    allocator.run.notify = [](void *, const char *name, const tn_shape *shape) {
        note(name + std::to_string(shape->rank) + std::to_string(shape->dims[1]));
    };
    trt::IOutputAllocator &seen = allocator;
#if NV_TENSORRT_MAJOR >= 10
    assert_ptr_equal(seen.reallocateOutputAsync("boxes", nullptr, 96, 256, nullptr), &events);
#else
    assert_ptr_equal(seen.reallocateOutput("boxes", nullptr, 96, 256), &events);
#endif
    seen.notifyShape("boxes", trt::Dims2(6, 4));
    assert_string_equal(events.c_str(), "conv7;boxes96;boxes24;");
}

void phases_balance_and_cancel(void **) {
#if NV_TENSORRT_MAJOR >= 10
    events.clear();
    static int steps_left;
    steps_left = 4;
    Monitor adapter({nullptr,
                     [](void *, const char *phase, size_t steps) -> tn_status {
                         if (steps_left == 0) return TN_CANCELLED;
                         note(phase + std::to_string(steps));
                         return TN_OK;
                     },
                     [](void *) -> tn_status {
                         note("step");
                         return --steps_left > 0 ? TN_OK : TN_CANCELLED;
                     },
                     [](void *) { note("end"); }});
    trt::IProgressMonitor &monitor = adapter;
    monitor.phaseStart("build", nullptr, 2);
    monitor.phaseStart("time", "build", 9);
    assert_true(monitor.stepComplete("time", 0));
    assert_true(monitor.stepComplete("time", 2)); // one is skipped
    monitor.phaseFinish("time");
    monitor.phaseStart("pack", "build", 5);
    assert_false(monitor.stepComplete("pack", 3));
    monitor.phaseStart("late", "pack", 1);
    assert_false(monitor.stepComplete("late", 0));
    monitor.phaseFinish("late");
    monitor.phaseFinish("build"); // with a phase still open inside it
    assert_string_equal(events.c_str(), "build2;time9;step;step;step;end;pack5;step;end;end;");
#else
    skip();
#endif
}

} // namespace

int main() {
    const CMUnitTest tests[] = {cmocka_unit_test(another_version_makes_nothing),
                                cmocka_unit_test(a_failure_carries_the_first_error_logged),
                                cmocka_unit_test(no_exception_crosses),
                                cmocka_unit_test(a_dimension_is_never_cut_short),
                                cmocka_unit_test(times_and_outputs_are_forwarded),
                                cmocka_unit_test(phases_balance_and_cancel)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
