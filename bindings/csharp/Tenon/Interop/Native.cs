using System.Runtime.InteropServices;
using Tenon.Vision;
using static System.Runtime.InteropServices.UnmanagedType;

namespace Tenon.Interop;

// The C functions under their own names, in the order of the headers. A byte[] is text from
// Utf8.Encode. tests/csharp/test_abi.py checks every signature against its header.
internal static unsafe class Native
{
    private const string Core = "tenon";

    // ---- base.h, environment.h ----

    [DllImport(Core)] public static extern byte* tn_last_error();
    [DllImport(Core)] public static extern Status tn_convert(void* to, ElementType toType, void* from, ElementType fromType, nuint count);
    [DllImport(Core)] public static extern Status tn_check_version(int version);
    [DllImport(Core)] public static extern Status tn_environment_probe(tn_environment* environment);

    // ---- network.h, construct.h ----

    [DllImport(Core)] public static extern Status tn_network_load(byte[] path, out NetworkHandle network);
    [DllImport(Core)] public static extern Status tn_network_load_memory(void* bytes, nuint size, byte[]? folder, out NetworkHandle network);
    [DllImport(Core)] public static extern Status tn_network_save(NetworkHandle network, byte[] path);
    [DllImport(Core)] public static extern void tn_network_destroy(IntPtr network);
    [DllImport(Core)] public static extern nuint tn_network_input_count(NetworkHandle network);
    [DllImport(Core)] public static extern nuint tn_network_output_count(NetworkHandle network);
    [DllImport(Core)] public static extern Status tn_network_input(NetworkHandle network, nuint index, tn_tensor_info* info);
    [DllImport(Core)] public static extern Status tn_network_output(NetworkHandle network, nuint index, tn_tensor_info* info);
    [DllImport(Core)] public static extern nuint tn_network_metadata_count(NetworkHandle network);
    [DllImport(Core)] public static extern Status tn_network_metadata(NetworkHandle network, nuint index, byte** key, byte** value);
    [DllImport(Core)] public static extern Status tn_network_unsupported(NetworkHandle network, Visitor report, IntPtr user);
    [DllImport(Core)] public static extern Status tn_network_create(int opset, out NetworkHandle network);
    [DllImport(Core)] public static extern Status tn_network_create_subgraph(NetworkHandle parent, out NetworkHandle network);
    [DllImport(Core)] public static extern Status tn_network_add_input(NetworkHandle network, tn_tensor_info* info);
    [DllImport(Core)] public static extern Status tn_network_add_weights(NetworkHandle network, tn_host_tensor* weights);
    [DllImport(Core)] public static extern Status tn_network_tensor(NetworkHandle network, byte[] name, tn_tensor_info* info);
    [DllImport(Core)] public static extern Status tn_network_mark_output(NetworkHandle network, byte[] name);
    [DllImport(Core)] public static extern Status tn_network_set_metadata(NetworkHandle network, byte[] key, byte[] value);
    [DllImport(Core)] public static extern Status tn_network_add_node(NetworkHandle network, tn_node_info* node);

    // ---- builder.h, precision.h ----

    [DllImport(Core)] public static extern Status tn_config_create(tn_build_options* options, out ConfigHandle config);
    [DllImport(Core)] public static extern void tn_config_destroy(IntPtr config);
    [DllImport(Core)] public static extern Status tn_config_set_tensor_format(ConfigHandle config, byte[] name, ElementType dtype, TensorLayout layout);
    [DllImport(Core)] public static extern Status tn_config_set_shape_range(ConfigHandle config, nuint profile, byte[] input, in tn_shape min, in tn_shape opt, in tn_shape max);
    [DllImport(Core)] public static extern Status tn_config_set_metadata(ConfigHandle config, byte[] key, byte[] value);
    [DllImport(Core)] public static extern Status tn_config_set_monitor(ConfigHandle config, CallbackHandle monitor);
    [DllImport(Core)][return: MarshalAs(U1)] public static extern bool tn_config_has_monitor(ConfigHandle config);
    [DllImport(Core)] public static extern Status tn_config_mark_debug_tensor(ConfigHandle config, byte[] name);
    [DllImport(Core)] public static extern Status tn_config_set_timing_cache(ConfigHandle config, TimingCacheHandle cache);
    [DllImport(Core)] public static extern Status tn_config_set_calibration(ConfigHandle config, CalibrationHandle calibration);
    [DllImport(Core)] public static extern Status tn_config_set_layer_precision(ConfigHandle config, byte[] pattern, Precision precision);
    [DllImport(Core)] public static extern Status tn_timing_cache_create(void* bytes, nuint size, out TimingCacheHandle cache);
    [DllImport(Core)] public static extern void tn_timing_cache_destroy(IntPtr cache);
    [DllImport(Core)] public static extern nuint tn_timing_cache_count(TimingCacheHandle cache);
    [DllImport(Core)] public static extern Status tn_timing_cache_serialize(TimingCacheHandle cache, out void* bytes, out nuint size);
    [DllImport(Core)] public static extern Status tn_timing_cache_combine(TimingCacheHandle cache, TimingCacheHandle other);
    [DllImport(Core)] public static extern void tn_bytes_free(void* bytes);
    [DllImport(Core)] public static extern Status tn_builder_create(CallbackHandle logger, out BuilderHandle builder);
    [DllImport(Core)] public static extern void tn_builder_destroy(IntPtr builder);
    [DllImport(Core)] public static extern Status tn_builder_build(BuilderHandle builder, NetworkHandle network, ConfigHandle config, out PlanHandle plan);
    [DllImport(Core)] public static extern Status tn_builder_set_allocator(BuilderHandle builder, CallbackHandle allocator);
    [DllImport(Core)] public static extern Status tn_builder_set_error_recorder(BuilderHandle builder, CallbackHandle recorder);
    [DllImport(Core)] public static extern Status tn_builder_calibrate(BuilderHandle builder, NetworkHandle network, ConfigHandle config, CallbackHandle samples, tn_calibration_options* options, out CalibrationHandle calibration);
    [DllImport(Core)] public static extern Status tn_builder_limit_error(BuilderHandle builder, NetworkHandle network, ConfigHandle config, CallbackHandle samples, double maxError, out double error);
    [DllImport(Core)] public static extern Status tn_samples_create(BatchHandler handler, IntPtr user, out CallbackHandle callback);
    [DllImport(Core)] public static extern Status tn_calibration_create(void* bytes, nuint size, out CalibrationHandle calibration);
    [DllImport(Core)] public static extern void tn_calibration_destroy(IntPtr calibration);
    [DllImport(Core)] public static extern Status tn_calibration_serialize(CalibrationHandle calibration, out void* bytes, out nuint size);

    // ---- plan.h ----

    [DllImport(Core)] public static extern Status tn_plan_load(byte[] path, out PlanHandle plan);
    [DllImport(Core)] public static extern Status tn_plan_load_memory(void* bytes, nuint size, out PlanHandle plan);
    [DllImport(Core)] public static extern Status tn_plan_read(CallbackHandle reader, out PlanHandle plan);
    [DllImport(Core)] public static extern void tn_plan_destroy(IntPtr plan);
    [DllImport(Core)] public static extern Status tn_plan_save(IntPtr plan, byte[] path);
    [DllImport(Core)] public static extern void* tn_plan_data(PlanHandle plan);
    [DllImport(Core)] public static extern nuint tn_plan_size(PlanHandle plan);
    [DllImport(Core)] public static extern Backend tn_plan_backend(PlanHandle plan);
    [DllImport(Core)] public static extern nuint tn_plan_metadata_count(IntPtr plan);
    [DllImport(Core)] public static extern Status tn_plan_metadata(IntPtr plan, nuint index, byte** key, byte** value);
    [DllImport(Core)] public static extern Status tn_plan_inspect(PlanHandle plan, out byte* json);
    [DllImport(Core)] public static extern void tn_string_free(byte* text);

    // ---- engine.h, plugin.h ----

    [DllImport(Core)] public static extern Status tn_runtime_create(tn_runtime_options* options, CallbackHandle logger, out RuntimeHandle runtime);
    [DllImport(Core)] public static extern void tn_runtime_destroy(IntPtr runtime);
    [DllImport(Core)] public static extern Status tn_runtime_set_allocator(RuntimeHandle runtime, CallbackHandle allocator);
    [DllImport(Core)] public static extern Status tn_runtime_set_error_recorder(RuntimeHandle runtime, CallbackHandle recorder);
    [DllImport(Core)] public static extern Status tn_runtime_load(RuntimeHandle runtime, PlanHandle plan, out EngineHandle engine);
    [DllImport(Core)] public static extern Status tn_engine_open(byte[] path, ConfigHandle config, CallbackHandle logger, out EngineHandle engine);
    [DllImport(Core)] public static extern void tn_engine_destroy(IntPtr engine);
    [DllImport(Core)] public static extern Status tn_engine_set_error_recorder(EngineHandle engine, CallbackHandle recorder);
    [DllImport(Core)] public static extern Backend tn_engine_backend(EngineHandle engine);
    [DllImport(Core)] public static extern IntPtr tn_engine_device(EngineHandle engine);
    [DllImport(Core)] public static extern IntPtr tn_engine_plan(EngineHandle engine);
    [DllImport(Core)][return: MarshalAs(U1)] public static extern bool tn_engine_was_rebuilt(EngineHandle engine);
    [DllImport(Core)] public static extern nuint tn_engine_input_count(EngineHandle engine);
    [DllImport(Core)] public static extern nuint tn_engine_output_count(EngineHandle engine);
    [DllImport(Core)] public static extern Status tn_engine_input(EngineHandle engine, nuint index, tn_tensor_info* info);
    [DllImport(Core)] public static extern Status tn_engine_output(EngineHandle engine, nuint index, tn_tensor_info* info);
    [DllImport(Core)] public static extern nuint tn_engine_profile_count(EngineHandle engine);
    [DllImport(Core)] public static extern Status tn_engine_shape_range(EngineHandle engine, nuint profile, byte[] input, out tn_shape min, out tn_shape opt, out tn_shape max);
    [DllImport(Core)] public static extern Status tn_engine_inspect(EngineHandle engine, out byte* json);
    [DllImport(Core)] public static extern Status tn_engine_visit_weights(EngineHandle engine, Visitor visit, IntPtr user);
    [DllImport(Core)] public static extern Status tn_engine_refit(EngineHandle engine, tn_host_tensor* weights, nuint count);
    [DllImport(Core)] public static extern Status tn_plugin_load_library(byte[] path);

    // ---- context.h ----

    [DllImport(Core)] public static extern Status tn_context_create(EngineHandle engine, out ContextHandle context);
    [DllImport(Core)] public static extern void tn_context_destroy(IntPtr context);
    [DllImport(Core)] public static extern Status tn_context_run(ContextHandle context, tn_host_tensor* inputs, nuint inputCount, tn_host_tensor* outputs, nuint outputCount);
    [DllImport(Core)] public static extern Status tn_context_set_profile(ContextHandle context, nuint profile);
    [DllImport(Core)] public static extern Status tn_context_set_input_shape(ContextHandle context, byte[] input, in tn_shape shape);
    [DllImport(Core)] public static extern Status tn_context_get_shape(ContextHandle context, byte[] name, out tn_shape shape);
    [DllImport(Core)] public static extern Status tn_context_set_address(ContextHandle context, byte[] name, IntPtr address);
    [DllImport(Core)] public static extern Status tn_context_own_output(ContextHandle context, byte[]? output);
    [DllImport(Core)] public static extern Status tn_context_get_address(ContextHandle context, byte[] name, out IntPtr address);
    [DllImport(Core)] public static extern Status tn_context_enqueue(ContextHandle context, StreamHandle stream);
    [DllImport(Core)] public static extern Status tn_context_synchronize(ContextHandle context);
    [DllImport(Core)] public static extern void tn_context_set_cancelled(ContextHandle context, [MarshalAs(U1)] bool cancelled);
    [DllImport(Core)] public static extern Status tn_context_set_profiler(ContextHandle context, CallbackHandle profiler);
    [DllImport(Core)][return: MarshalAs(U1)] public static extern bool tn_context_has_profiler(ContextHandle context);
    [DllImport(Core)] public static extern Status tn_context_set_enqueue_emits_profile(ContextHandle context, [MarshalAs(U1)] bool emits);
    [DllImport(Core)] public static extern Status tn_context_report_to_profiler(ContextHandle context, bool* reported);
    [DllImport(Core)] public static extern Status tn_context_inspect(ContextHandle context, out byte* json);
    [DllImport(Core)] public static extern Status tn_context_set_output_allocator(ContextHandle context, byte[] output, CallbackHandle allocator);
    [DllImport(Core)] public static extern Status tn_context_set_allocator(ContextHandle context, CallbackHandle allocator);
    [DllImport(Core)] public static extern Status tn_context_set_debug_listener(ContextHandle context, CallbackHandle listener);
    [DllImport(Core)] public static extern Status tn_context_set_debug_state(ContextHandle context, byte[]? tensor, [MarshalAs(U1)] bool on);
    [DllImport(Core)] public static extern Status tn_context_set_error_recorder(ContextHandle context, CallbackHandle recorder);

    // ---- device.h ----

    [DllImport(Core)] public static extern Status tn_device_open(Backend backend, int index, out DeviceHandle device);
    [DllImport(Core)] public static extern void tn_device_destroy(IntPtr device);
    [DllImport(Core)] public static extern Status tn_device_get_properties(IntPtr device, tn_device_properties* properties);
    [DllImport(Core)][return: MarshalAs(U1)] public static extern bool tn_device_is_lost(DeviceHandle device);
    [DllImport(Core)] public static extern Status tn_device_allocate(DeviceHandle device, MemoryKind kind, nuint size, out AllocationHandle memory);
    [DllImport(Core)] public static extern void tn_device_free(IntPtr device, MemoryKind kind, IntPtr memory);
    [DllImport(Core)] public static extern Status tn_device_copy(IntPtr device, void* to, void* from, nuint size, StreamHandle stream);
    [DllImport(Core)] public static extern Status tn_device_synchronize(IntPtr device, IntPtr stream);
    [DllImport(Core)] public static extern Status tn_stream_create(DeviceHandle device, out StreamHandle stream);
    [DllImport(Core)] public static extern Status tn_stream_adopt(DeviceHandle device, IntPtr native, out StreamHandle stream);
    [DllImport(Core)] public static extern IntPtr tn_stream_native(StreamHandle stream);
    [DllImport(Core)] public static extern void tn_stream_destroy(IntPtr stream);
    [DllImport(Core)] public static extern Status tn_stream_wait(StreamHandle stream, EventHandle marker);
    [DllImport(Core)] public static extern Status tn_event_create(DeviceHandle device, out EventHandle marker);
    [DllImport(Core)] public static extern void tn_event_destroy(IntPtr marker);
    [DllImport(Core)] public static extern Status tn_event_record(EventHandle marker, StreamHandle stream);
    [DllImport(Core)] public static extern Status tn_event_synchronize(EventHandle marker);
    [DllImport(Core)] public static extern Status tn_event_elapsed(EventHandle start, EventHandle end, out float milliseconds);

    // ---- callback.h ----

    [DllImport(Core)] public static extern Status tn_logger_create(LogHandler handler, IntPtr user, out CallbackHandle callback);
    [DllImport(Core)] public static extern Status tn_logger_set_threshold(CallbackHandle logger, Severity threshold);
    [DllImport(Core)] public static extern Status tn_profiler_create(ProfileHandler handler, IntPtr user, out CallbackHandle callback);
    [DllImport(Core)] public static extern Status tn_monitor_create(ProgressHandler handler, IntPtr user, out CallbackHandle callback);
    [DllImport(Core)] public static extern Status tn_allocator_create(tn_allocator_handlers* handlers, IntPtr user, out CallbackHandle callback);
    [DllImport(Core)] public static extern Status tn_output_allocator_create(tn_output_handlers* handlers, IntPtr user, out CallbackHandle callback);
    [DllImport(Core)] public static extern Status tn_debug_listener_create(DebugHandler handler, IntPtr user, out CallbackHandle callback);
    [DllImport(Core)] public static extern Status tn_error_recorder_create(nuint capacity, ErrorHandler? handler, IntPtr user, out CallbackHandle callback);
    [DllImport(Core)] public static extern nuint tn_error_recorder_count(CallbackHandle recorder);
    [DllImport(Core)][return: MarshalAs(U1)] public static extern bool tn_error_recorder_overflowed(CallbackHandle recorder);
    [DllImport(Core)] public static extern Status tn_error_recorder_get(CallbackHandle recorder, nuint index, byte* text, nuint capacity);
    [DllImport(Core)] public static extern void tn_error_recorder_clear(CallbackHandle recorder);
    [DllImport(Core)] public static extern Status tn_reader_create(ReadHandler handler, IntPtr user, out CallbackHandle callback);
    [DllImport(Core)] public static extern Status tn_set_last_error(Status status, byte[] message);
    [DllImport(Core)] public static extern Status tn_callback_get_state(IntPtr callback, tn_callback_state* state);
    [DllImport(Core)] public static extern Status tn_callback_fire_test_event(CallbackHandle callback);
    [DllImport(Core)] public static extern Status tn_callback_set_finalizer(CallbackHandle callback, Finalizer finalizer);
    [DllImport(Core)] public static extern void tn_callback_release(IntPtr callback);

    // ---- vision.h ----

    private const string VisionLibrary = "tenon_vision";

    [DllImport(VisionLibrary)] public static extern Status tn_vision_create(EngineHandle engine, tn_vision_option* options, nuint count, out VisionHandle vision);
    [DllImport(VisionLibrary)] public static extern void tn_vision_destroy(IntPtr vision);
    [DllImport(VisionLibrary)] public static extern tn_vision_info* tn_vision_get_info(VisionHandle vision);
    [DllImport(VisionLibrary)] public static extern byte* tn_vision_option_name(nuint index);
    [DllImport(VisionLibrary)] public static extern byte* tn_vision_get_setting(VisionHandle vision, byte* name, out SettingOrigin origin);
    [DllImport(VisionLibrary)] public static extern byte* tn_vision_get_label(VisionHandle vision, int classId);
    [DllImport(VisionLibrary)] public static extern Status tn_vision_results_create(out IntPtr results);
    [DllImport(VisionLibrary)] public static extern void tn_vision_results_destroy(IntPtr results);
    [DllImport(VisionLibrary)] public static extern tn_vision_summary* tn_vision_results_summary(IntPtr results);
    [DllImport(VisionLibrary)] public static extern tn_vision_item* tn_vision_results_item(IntPtr results, nuint index);
    [DllImport(VisionLibrary)] public static extern Status tn_vision_results_class_row(IntPtr results, int y, int* classes);
    [DllImport(VisionLibrary)] public static extern Status tn_vision_run(VisionHandle vision, tn_frame* frames, nuint count, IntPtr* results);
}
