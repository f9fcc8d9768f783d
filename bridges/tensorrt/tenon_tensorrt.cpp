// Tenon's bridge to TensorRT 8.6, 10 or 11: tenon/bridge.h, over the SDK that it is compiled with.
// It has not been run against the real library.
#include <NvInfer.h>
#include <NvInferPlugin.h>
#include <NvOnnxParser.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include "tenon/bridge.h"

#if !(NV_TENSORRT_MAJOR == 8 && NV_TENSORRT_MINOR == 6) && NV_TENSORRT_MAJOR != 10 &&              \
    NV_TENSORRT_MAJOR != 11
#error "the bridge is for TensorRT 8.6, 10 and 11"
#endif

// 10.x deprecates the precision flags, and has nothing in their place for an FP32 model.
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif

namespace trt = nvinfer1;

namespace {

// ---- Calls, messages and failures ----

// One call from libtenon. TensorRT keeps the first logger of a process for all its objects, so a
// message finds its call by its thread.
class Call {
  public:
    explicit Call(tn_bridge_call *call) noexcept : call_(call), outer_(current) {
        current = this;
    }
    ~Call() {
        current = outer_;
    }
    Call(const Call &) = delete;
    Call &operator=(const Call &) = delete;

    static void log(tn_severity severity, const char *message) noexcept {
        if (!current) return;
        if (severity <= TN_SEVERITY_ERROR && !current->cause_[0])
            std::snprintf(current->cause_, sizeof current->cause_, ": %s", message);
        current->call_->log(current->call_->user, severity, message);
    }

    tn_status fail(tn_status status, const char *what) const noexcept {
        std::snprintf(call_->error, sizeof call_->error, "%.300s%s", what, cause_);
        return status;
    }

  private:
    static inline thread_local Call *current;
    tn_bridge_call *call_;
    Call *outer_;
    char cause_[700] = ""; // TensorRT's first error
};

struct Logger : trt::ILogger {
    void log(Severity severity, const char *message) noexcept override {
        Call::log(static_cast<tn_severity>(severity), message);
    }
};

// Never destroyed: TensorRT may log while the process exits.
Logger &logger() {
    static auto *const instance = new Logger;
    return *instance;
}

struct Failure {
    tn_status status;
    std::string what; // empty if one of libtenon's callbacks failed, and has set the message
};

void require(bool holds, tn_status status, const char *what, const char *name = nullptr) {
    if (!holds) throw Failure{status, name ? std::string(what) + " '" + name + "'" : what};
}

void pass_on(tn_status status) {
    if (status != TN_OK) throw Failure{status, {}};
}

template <typename Object> std::unique_ptr<Object> own(Object *object, const char *failure) {
    require(object != nullptr, TN_DEVICE_ERROR, failure);
    return std::unique_ptr<Object>(object);
}

// Makes a function that throws into one for the C ABI.
template <auto function> struct Guarded;
template <typename... Arguments, void (*function)(Arguments...)> struct Guarded<function> {
    static tn_status call(tn_bridge_call *given, Arguments... arguments) noexcept {
        const Call call(given);
        try {
            function(arguments...);
            return TN_OK;
        } catch (const Failure &failure) {
            return failure.what.empty() ? failure.status
                                        : call.fail(failure.status, failure.what.c_str());
        } catch (const std::bad_alloc &) {
            return call.fail(TN_OUT_OF_MEMORY, "out of memory in the TensorRT bridge");
        } catch (const std::exception &error) {
            return call.fail(TN_INTERNAL_ERROR, error.what());
        } catch (...) {
            return call.fail(TN_INTERNAL_ERROR, "TensorRT threw an exception");
        }
    }
};

template <typename Object> void destroy(tn_bridge_call *given, Object *object) noexcept {
    const Call call(given);
    delete object;
}

// ---- Shapes and types ----

trt::Dims to_dims(const tn_shape &shape) {
    trt::Dims dims{};
    dims.nbDims = shape.rank;
    for (int32_t axis = 0; axis < shape.rank; axis++) {
        dims.d[axis] = static_cast<std::decay_t<decltype(dims.d[0])>>(shape.dims[axis]);
        require(dims.d[axis] == shape.dims[axis], TN_LIMIT_EXCEEDED,
                "a dimension is past this TensorRT's limit of 32 bits");
    }
    return dims;
}

tn_shape to_shape(const trt::Dims &dims) noexcept {
    tn_shape shape{};
    shape.rank = dims.nbDims;
    std::copy_n(dims.d, std::clamp(dims.nbDims, 0, TN_MAX_RANK), shape.dims);
    return shape;
}

tn_dtype to_dtype(trt::DataType type) noexcept {
    switch (type) {
    case trt::DataType::kFLOAT: return TN_FLOAT32;
    case trt::DataType::kHALF: return TN_FLOAT16;
    case trt::DataType::kINT8: return TN_INT8;
    case trt::DataType::kUINT8: return TN_UINT8;
    case trt::DataType::kINT32: return TN_INT32;
    case trt::DataType::kBOOL: return TN_BOOL;
#if NV_TENSORRT_MAJOR >= 10
    case trt::DataType::kINT64: return TN_INT64;
    case trt::DataType::kBF16: return TN_BFLOAT16;
#endif
    default: return TN_DTYPE_NONE;
    }
}

// ---- Callbacks ----

#if NV_TENSORRT_MAJOR >= 10
// TensorRT names its phases, and may skip steps; libtenon counts the steps of the innermost. With
// the default of one builder thread, the calls come in order.
class Monitor : public trt::IProgressMonitor {
  public:
    explicit Monitor(const tn_bridge_progress &progress) noexcept : progress_(progress) {}

    void phaseStart(const char *name, const char * /*parent*/, int32_t steps) noexcept override {
        try {
            open_.push_back({name, 0});
        } catch (const std::bad_alloc &) {
            return;
        } // the phase goes unreported
        if (progress_.begin(progress_.user, name, static_cast<size_t>(steps)) == TN_OK) return;
        open_.pop_back();
        cancelled_ = true;
    }

    bool stepComplete(const char *name, int32_t step) noexcept override {
        if (open_.empty() || open_.back().name != name) return !cancelled_;
        for (int32_t &done = open_.back().steps_done; done <= step && !cancelled_; done++)
            cancelled_ = progress_.step(progress_.user) != TN_OK;
        return !cancelled_;
    }

    void phaseFinish(const char *name) noexcept override {
        const auto found = std::find_if(open_.begin(), open_.end(),
                                        [&](const Phase &phase) { return phase.name == name; });
        for (auto count = open_.end() - found; count > 0; count--) {
            open_.pop_back();
            progress_.end(progress_.user);
        }
    }

  private:
    struct Phase {
        std::string name;
        int32_t steps_done;
    };
    tn_bridge_progress progress_;
    std::vector<Phase> open_;
    bool cancelled_ = false;
};
#endif

struct Profiler : trt::IProfiler {
    tn_bridge_timer *timer = nullptr; // during report_times
    void *user = nullptr;

    void reportLayerTime(const char *layer, float milliseconds) noexcept override {
        if (timer) timer(user, layer, milliseconds);
    }
};

struct OutputAllocator : trt::IOutputAllocator {
    tn_bridge_run run{}; // of the last enqueue

#if NV_TENSORRT_MAJOR >= 10
    void *reallocateOutputAsync(const char *name, void * /*current*/, uint64_t size,
                                uint64_t /*alignment*/, cudaStream_t /*stream*/) noexcept override {
        return run.place(run.user, name, size);
    }
#else
    void *reallocateOutput(const char *name, void * /*current*/, uint64_t size,
                           uint64_t /*alignment*/) noexcept override {
        return run.place(run.user, name, size);
    }
#endif

    void notifyShape(const char *name, const trt::Dims &dims) noexcept override {
        const tn_shape shape = to_shape(dims);
        run.notify(run.user, name, &shape);
    }
};

} // namespace

// In each, a member is declared before those that it must outlive.
struct tn_bridge_engine {
    std::unique_ptr<trt::IRuntime> runtime;
    std::unique_ptr<trt::ICudaEngine> engine;
};

struct tn_bridge_context {
    std::unique_ptr<trt::IProfiler> profiler;
    std::unique_ptr<trt::IOutputAllocator> allocator;
    std::unique_ptr<trt::IExecutionContext> context;
};

namespace {

// ---- Building ----

void parse(nvonnxparser::IParser &parser, const tn_bridge_build &request) {
    if (parser.parse(request.onnx, request.onnx_size)) return;
    std::string what = "TensorRT refused the model";
    if (parser.getNbErrors() > 0) what += std::string(": ") + parser.getError(0)->desc();
    throw Failure{TN_UNSUPPORTED, what};
}

void set_precision(trt::IBuilderConfig &config,
                   [[maybe_unused]] const trt::INetworkDefinition &network,
                   tn_precision precision) {
    if (precision == TN_PRECISION_FP32) config.clearFlag(trt::BuilderFlag::kTF32);
#if NV_TENSORRT_MAJOR >= 11
    require(precision == TN_PRECISION_FP32 || precision == TN_PRECISION_TF32, TN_UNSUPPORTED,
            "TensorRT 11 takes its precision from the model: convert the ONNX file");
#else
    if (precision == TN_PRECISION_FP16 || precision == TN_PRECISION_INT8)
        config.setFlag(trt::BuilderFlag::kFP16);
    for (int32_t i = 0; i < network.getNbLayers(); i++)
        if (network.getLayer(i)->getType() == trt::LayerType::kDEQUANTIZE)
            config.setFlag(trt::BuilderFlag::kINT8);
#endif
#if NV_TENSORRT_MAJOR == 10
    if (precision == TN_PRECISION_BF16) config.setFlag(trt::BuilderFlag::kBF16);
#elif NV_TENSORRT_MAJOR == 8
    require(precision != TN_PRECISION_BF16, TN_UNSUPPORTED, "TensorRT 8.6 has no BF16");
#endif
}

void add_profiles(trt::IBuilder &builder, trt::IBuilderConfig &config,
                  const tn_bridge_build &request) {
    for (size_t number = 0; number < request.profile_count; number++) {
        trt::IOptimizationProfile *profile = builder.createOptimizationProfile(); // the builder's
        require(profile != nullptr, TN_OUT_OF_MEMORY, "TensorRT made no profile");
        for (size_t i = 0; i < request.range_count; i++) {
            const tn_bridge_range &range = request.ranges[i];
            const auto set = [&](trt::OptProfileSelector which, const tn_shape &shape) {
                require(profile->setDimensions(range.input, which, to_dims(shape)),
                        TN_INVALID_ARGUMENT, "TensorRT refused the range of", range.input);
            };
            if (range.profile != number) continue;
            set(trt::OptProfileSelector::kMIN, range.min);
            set(trt::OptProfileSelector::kOPT, range.opt);
            set(trt::OptProfileSelector::kMAX, range.max);
        }
        require(config.addOptimizationProfile(profile) >= 0, TN_INVALID_ARGUMENT,
                "TensorRT refused a profile");
    }
#if NV_TENSORRT_MAJOR == 8
    config.setPreviewFeature(trt::PreviewFeature::kPROFILE_SHARING_0806, true);
#endif
}

void build(const tn_bridge_build *request) {
#if NV_TENSORRT_MAJOR >= 10
    Monitor monitor(request->progress ? *request->progress : tn_bridge_progress{});
    const uint32_t flags = 0;
#else
    const uint32_t flags =
        1U << static_cast<uint32_t>(trt::NetworkDefinitionCreationFlag::kEXPLICIT_BATCH);
#endif
    const auto builder = own(trt::createInferBuilder(logger()), "TensorRT made no builder");
    const auto network = own(builder->createNetworkV2(flags), "TensorRT made no network");
    const auto parser =
        own(nvonnxparser::createParser(*network, logger()), "TensorRT made no ONNX parser");
    const auto config = own(builder->createBuilderConfig(), "TensorRT made no config");
    parse(*parser, *request);
    set_precision(*config, *network, request->precision);
    add_profiles(*builder, *config, *request);
    if (request->level != TN_LEVEL_DEFAULT)
        config->setBuilderOptimizationLevel(request->level - TN_LEVEL_0);
    if (request->workspace_limit)
        config->setMemoryPoolLimit(trt::MemoryPoolType::kWORKSPACE, request->workspace_limit);
#if NV_TENSORRT_MAJOR >= 10
    if (request->progress) config->setProgressMonitor(&monitor);
#endif
    const std::unique_ptr<trt::IHostMemory> bytes(
        builder->buildSerializedNetwork(*network, *config));
    require(bytes != nullptr, TN_UNSUPPORTED, "TensorRT could not build the model");
    pass_on(request->keep(request->user, bytes->data(), bytes->size()));
}

// ---- Engines ----

void load(const void *bytes, size_t size, tn_bridge_engine **out) {
    auto made = std::make_unique<tn_bridge_engine>();
    made->runtime = own(trt::createInferRuntime(logger()), "TensorRT made no runtime");
    made->engine.reset(made->runtime->deserializeCudaEngine(bytes, size));
    require(made->engine != nullptr, TN_UNAVAILABLE, "TensorRT refused the engine");
    *out = made.release();
}

tn_tensor_info describe_port(const trt::ICudaEngine &engine, const char *name, bool is_input) {
    tn_tensor_info port{};
    port.struct_size = sizeof port;
    port.name = name;
    port.dtype = to_dtype(engine.getTensorDataType(name));
    port.shape = to_shape(engine.getTensorShape(name));
    port.is_shape_tensor = engine.getTensorLocation(name) == trt::TensorLocation::kHOST;
    const trt::TensorFormat format = engine.getTensorFormat(name);
    if (format == trt::TensorFormat::kHWC && port.shape.rank == 4)
        port.layout = TN_LAYOUT_CHANNELS_LAST;
    else
        require(format == trt::TensorFormat::kLINEAR, TN_UNSUPPORTED,
                "Tenon has no layout like that of", name);
    require(port.dtype != TN_DTYPE_NONE, TN_UNSUPPORTED, "Tenon has no type like that of", name);
    require(is_input || !port.is_shape_tensor, TN_UNSUPPORTED,
            "the bridge cannot take an output on the host, such as", name);
    return port;
}

void describe(const tn_bridge_engine *loaded, const tn_bridge_visitor *visitor) {
    const trt::ICudaEngine &engine = *loaded->engine;
    for (int32_t i = 0; i < engine.getNbIOTensors(); i++) {
        const char *name = engine.getIOTensorName(i);
        const bool is_input = engine.getTensorIOMode(name) == trt::TensorIOMode::kINPUT;
        const tn_tensor_info port = describe_port(engine, name, is_input);
        pass_on(visitor->port(visitor->user, &port, is_input));
        if (!is_input || std::count(port.shape.dims, port.shape.dims + TN_MAX_RANK, -1) == 0)
            continue;
        for (int32_t profile = 0; profile < engine.getNbOptimizationProfiles(); profile++) {
            const auto bound = [&](trt::OptProfileSelector which) {
                return to_shape(engine.getProfileShape(name, profile, which));
            };
            const tn_bridge_range range{
                static_cast<size_t>(profile), name, bound(trt::OptProfileSelector::kMIN),
                bound(trt::OptProfileSelector::kOPT), bound(trt::OptProfileSelector::kMAX)};
            pass_on(visitor->range(visitor->user, &range));
        }
    }
}

// ---- Contexts ----

void context_create(tn_bridge_engine *loaded, size_t profile, tn_bridge_context **out) {
    auto made = std::make_unique<tn_bridge_context>();
    made->profiler = std::make_unique<Profiler>();
    made->allocator = std::make_unique<OutputAllocator>();
    made->context = own(loaded->engine->createExecutionContext(), "TensorRT made no context");
    made->context->setEnqueueEmitsProfile(false);
    const auto number = static_cast<int32_t>(profile);
    require(made->context->getOptimizationProfile() == number ||
                made->context->setOptimizationProfileAsync(number, nullptr),
            TN_INVALID_STATE, "TensorRT refused the profile");
    *out = made.release();
}

void set_shape(tn_bridge_context *self, const char *input, const tn_shape *shape) {
    require(self->context->setInputShape(input, to_dims(*shape)), TN_INVALID_ARGUMENT,
            "TensorRT refused the shape of", input);
}

void get_shape(tn_bridge_context *self, const char *output, tn_shape *shape) {
    *shape = to_shape(self->context->getTensorShape(output));
    require(shape->rank >= 0, TN_INVALID_ARGUMENT, "the inputs' shapes give none for", output);
}

void set_address(tn_bridge_context *self, const char *name, void *address) {
    trt::IExecutionContext &context = *self->context;
    require(context.setTensorAddress(name, address), TN_INVALID_ARGUMENT,
            "TensorRT refused the address of", name);
    if (context.getEngine().getTensorIOMode(name) != trt::TensorIOMode::kOUTPUT) return;
    trt::IOutputAllocator *allocator = address ? nullptr : self->allocator.get();
    require(context.getOutputAllocator(name) == allocator ||
                context.setOutputAllocator(name, allocator),
            TN_INVALID_STATE, "TensorRT refused an allocator for", name);
}

void enqueue(tn_bridge_context *self, const tn_bridge_run *run) {
    static_cast<OutputAllocator &>(*self->allocator).run = *run;
    if (run->timed && !self->context->getProfiler()) // a null one would be refused
        self->context->setProfiler(self->profiler.get());
    require(self->context->enqueueV3(static_cast<cudaStream_t>(run->stream)), TN_DEVICE_ERROR,
            "TensorRT could not enqueue the inference");
}

void report_times(tn_bridge_context *self, tn_bridge_timer *timer, void *user) {
    auto &profiler = static_cast<Profiler &>(*self->profiler);
    profiler.timer = timer;
    profiler.user = user;
    const bool reported = self->context->reportToProfiler();
    profiler.timer = nullptr;
    require(reported, TN_DEVICE_ERROR, "TensorRT gave no times");
}

// ---- Opening ----

// Before 10, the major version counted thousands.
int32_t library_version() noexcept {
    const int32_t version = getInferLibVersion();
    return version >= 100000 ? version : version / 1000 * 10000 + version % 1000;
}

void open_bridge(int32_t version, tn_bridge *out) {
    require(version == TN_BRIDGE_VERSION, TN_UNAVAILABLE,
            "the TensorRT bridge was built for another Tenon: build it again");
    const int32_t found = library_version();
    if (found / 10000 != NV_TENSORRT_MAJOR)
        throw Failure{TN_UNAVAILABLE, "the bridge was built for TensorRT " +
                                          std::to_string(NV_TENSORRT_MAJOR) + ", but found " +
                                          std::to_string(found / 10000) + ": build it again"};
    require(initLibNvInferPlugins(&logger(), ""), TN_UNAVAILABLE,
            "TensorRT's plugins did not load");
    *out = {found,
            Guarded<build>::call,
            Guarded<load>::call,
            destroy<tn_bridge_engine>,
            Guarded<describe>::call,
            Guarded<context_create>::call,
            destroy<tn_bridge_context>,
            Guarded<set_shape>::call,
            Guarded<get_shape>::call,
            Guarded<set_address>::call,
            Guarded<enqueue>::call,
            Guarded<report_times>::call};
}

} // namespace

extern "C" TN_EXPORT tn_status tn_bridge_open(tn_bridge_call *call, int32_t version,
                                              tn_bridge *out) {
    return Guarded<open_bridge>::call(call, version, out);
}
