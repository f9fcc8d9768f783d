"""The part of include/tenon/ that the binding uses, under the same names.

tests/test_abi.py has a C compiler check every struct, constant and prototype here.
"""

from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    c_bool,
    c_char,
    c_char_p,
    c_double,
    c_float,
    c_int32,
    c_int64,
    c_size_t,
    c_uint32,
    c_uint64,
    c_void_p,
    sizeof,
)
from typing import Any

TN_VERSION = 10000
TN_OK = 0
TN_INVALID_ARGUMENT = 2
TN_CANCELLED = 9
TN_MAX_RANK = 8
TN_BACKEND_CPU = 1
TN_BACKEND_CUDA = 2
TN_MEMORY_DEVICE = 0
TN_LAYOUT_CHANNELS_LAST = 1
TN_LEVEL_0 = 1
TN_BUILD_NO_FALLBACK = 1 << 0
TN_BUILD_NO_REWRITES = 1 << 1
TN_BUILD_NO_CACHE = 1 << 2
TN_BUILD_LEAN = 1 << 3
TN_BUILD_PREFER_LEAN = 1 << 4
TN_BUILD_NO_WINOGRAD = 1 << 5
TN_RUNTIME_STRICT = 1 << 0


class Sized(Structure):
    """A struct that starts with its size. Its other fields are given by name."""

    def __init__(self, **fields: object) -> None:
        super().__init__(struct_size=sizeof(self), **fields)


class tn_shape(Structure):
    _fields_ = (("rank", c_int32), ("dims", c_int64 * TN_MAX_RANK))


class tn_tensor_info(Sized):
    _fields_ = (
        ("struct_size", c_uint32),
        ("dtype", c_int32),
        ("name", c_char_p),
        ("shape", tn_shape),
        ("dim_names", c_char_p * TN_MAX_RANK),
        ("layout", c_int32),
        ("is_shape_tensor", c_bool),
    )


class tn_host_tensor(Structure):
    _fields_ = (("name", c_char_p), ("dtype", c_int32), ("shape", tn_shape), ("data", c_void_p))


class tn_environment(Sized):
    _fields_ = (
        ("struct_size", c_uint32),
        ("version", c_int32),
        ("cpu_cores", c_int32),
        ("cuda_device_count", c_int32),
        ("cuda_driver_version", c_int32),
        ("nvrtc_version", c_int32),
        ("cpu_isa", c_char * 32),
        ("cpu_features", c_char * 256),
        ("cuda_problem", c_char * 512),
        ("nvrtc_problem", c_char * 512),
    )


class tn_device_properties(Sized):
    _fields_ = (("struct_size", c_uint32), ("backend", c_int32), ("index", c_int32))


class tn_network_origin(Sized):
    _fields_ = (
        ("struct_size", c_uint32),
        ("producer", c_char_p),
        ("domain", c_char_p),
        ("description", c_char_p),
        ("graph_name", c_char_p),
        ("graph_description", c_char_p),
        ("version", c_int64),
    )


class tn_build_options(Sized):
    _fields_ = (
        ("struct_size", c_uint32),
        ("backend", c_int32),
        ("device_index", c_int32),
        ("precision", c_int32),
        ("level", c_int32),
        ("flags", c_uint32),
        ("thread_count", c_uint32),
        ("architecture_count", c_uint32),
        ("architectures", POINTER(c_int32)),
        ("workspace_limit", c_uint64),
        ("cache_folder", c_char_p),
    )


class tn_calibration_options(Sized):
    _fields_ = (("struct_size", c_uint32), ("method", c_int32), ("percentile", c_double))


class tn_runtime_options(Sized):
    _fields_ = (
        ("struct_size", c_uint32),
        ("backend", c_int32),
        ("device_index", c_int32),
        ("thread_count", c_uint32),
        ("flags", c_uint32),
    )


class tn_progress_event(Sized):
    _fields_ = (
        ("struct_size", c_uint32),
        ("kind", c_int32),
        ("phase", c_char_p),
        ("phase_length", c_size_t),
        ("parent", c_char_p),
        ("parent_length", c_size_t),
        ("step", c_int32),
        ("step_count", c_int32),
    )


class tn_region(Structure):
    _fields_ = (("x", c_int32), ("y", c_int32), ("width", c_int32), ("height", c_int32))


class tn_frame(Sized):
    _fields_ = (
        ("struct_size", c_uint32),
        ("format", c_int32),
        ("pixels", c_void_p),
        ("width", c_int32),
        ("height", c_int32),
        ("row_stride", c_size_t),
        ("region", tn_region),
        ("chroma", c_void_p),
        ("bit_depth", c_int32),
        ("on_device", c_int32),
    )


class tn_vision_option(Structure):
    _fields_ = (("name", c_char_p), ("value", c_char_p))


class tn_vision_info(Structure):
    _fields_ = (
        ("task", c_int32),
        ("class_count", c_int32),
        ("keypoint_count", c_int32),
        ("batch_size", c_int32),
    )


class tn_keypoint(Structure):
    _fields_ = (("x", c_float), ("y", c_float), ("score", c_float))


class tn_vision_item(Structure):
    _fields_ = (
        ("class_id", c_int32),
        ("score", c_float),
        ("label", c_char_p),
        ("box", c_float * 4),
        ("corners", c_float * 8),
        ("model_box", c_float * 4),
        ("model_angle", c_float),
        ("model_row", c_int32),
        ("keypoints", POINTER(tn_keypoint)),
        ("model_keypoints", POINTER(tn_keypoint)),
        ("pixel_count", c_int64),
        ("mask", c_void_p),
        ("mask_region", tn_region),
    )


class tn_vision_summary(Structure):
    _fields_ = (
        ("task", c_int32),
        ("frame_width", c_int32),
        ("frame_height", c_int32),
        ("keypoint_count", c_int32),
        ("item_count", c_size_t),
        ("truncated", c_int32),
    )


tn_log_handler = CFUNCTYPE(c_int32, c_void_p, c_int32, c_char_p, c_size_t)
tn_profile_handler = CFUNCTYPE(c_int32, c_void_p, c_char_p, c_size_t, c_float)
tn_progress_handler = CFUNCTYPE(c_int32, c_void_p, POINTER(tn_progress_event), POINTER(c_bool))
tn_batch_handler = CFUNCTYPE(
    c_int32, c_void_p, c_size_t, POINTER(tn_host_tensor), c_size_t, POINTER(c_bool)
)
problem_handler = CFUNCTYPE(None, c_void_p, c_char_p)


class STATUS:
    """Stands for tn_status as a result: any but TN_OK is raised."""


HANDLE = ADDRESS = c_void_p
TEXT = c_char_p
OUT = POINTER(c_void_p)
SHAPE = POINTER(tn_shape)
TENSORS = POINTER(tn_host_tensor)

# Each function's result, and then its parameters.
Prototypes = dict[str, tuple[Any, ...]]

CORE: Prototypes = {
    "tn_last_error": (TEXT,),
    "tn_version": (c_int32,),
    "tn_check_version": (STATUS, c_int32),
    "tn_environment_probe": (STATUS, POINTER(tn_environment)),
    "tn_dtype_name": (TEXT, c_int32),
    "tn_backend_name": (TEXT, c_int32),
    "tn_bytes_free": (None, ADDRESS),
    "tn_string_free": (None, ADDRESS),
    "tn_plugin_load_library": (STATUS, TEXT),
    # callback.h
    "tn_logger_create": (STATUS, tn_log_handler, ADDRESS, OUT),
    "tn_logger_set_threshold": (STATUS, HANDLE, c_int32),
    "tn_profiler_create": (STATUS, tn_profile_handler, ADDRESS, OUT),
    "tn_monitor_create": (STATUS, tn_progress_handler, ADDRESS, OUT),
    "tn_callback_release": (None, HANDLE),
    # network.h
    "tn_network_load": (STATUS, TEXT, OUT),
    "tn_network_load_memory": (STATUS, ADDRESS, c_size_t, TEXT, OUT),
    "tn_network_destroy": (None, HANDLE),
    "tn_network_input_count": (c_size_t, HANDLE),
    "tn_network_output_count": (c_size_t, HANDLE),
    "tn_network_input": (STATUS, HANDLE, c_size_t, POINTER(tn_tensor_info)),
    "tn_network_output": (STATUS, HANDLE, c_size_t, POINTER(tn_tensor_info)),
    "tn_network_metadata_count": (c_size_t, HANDLE),
    "tn_network_metadata": (STATUS, HANDLE, c_size_t, POINTER(TEXT), POINTER(TEXT)),
    "tn_network_get_origin": (STATUS, HANDLE, POINTER(tn_network_origin)),
    "tn_network_unsupported": (STATUS, HANDLE, problem_handler, ADDRESS),
    # builder.h
    "tn_config_create": (STATUS, POINTER(tn_build_options), OUT),
    "tn_config_destroy": (None, HANDLE),
    "tn_config_set_tensor_format": (STATUS, HANDLE, TEXT, c_int32, c_int32),
    "tn_config_set_shape_range": (STATUS, HANDLE, c_size_t, TEXT, SHAPE, SHAPE, SHAPE),
    "tn_config_set_metadata": (STATUS, HANDLE, TEXT, TEXT),
    "tn_config_set_monitor": (STATUS, HANDLE, HANDLE),
    "tn_config_set_timing_cache": (STATUS, HANDLE, HANDLE),
    "tn_timing_cache_create": (STATUS, ADDRESS, c_size_t, OUT),
    "tn_timing_cache_destroy": (None, HANDLE),
    "tn_timing_cache_serialize": (STATUS, HANDLE, OUT, POINTER(c_size_t)),
    "tn_builder_create": (STATUS, HANDLE, OUT),
    "tn_builder_destroy": (None, HANDLE),
    "tn_builder_build": (STATUS, HANDLE, HANDLE, HANDLE, OUT),
    # precision.h
    "tn_samples_create": (STATUS, tn_batch_handler, ADDRESS, OUT),
    "tn_builder_calibrate": (
        STATUS, HANDLE, HANDLE, HANDLE, HANDLE, POINTER(tn_calibration_options), OUT,
    ),
    "tn_builder_limit_error": (STATUS, HANDLE, HANDLE, HANDLE, HANDLE, c_double, POINTER(c_double)),
    "tn_calibration_create": (STATUS, ADDRESS, c_size_t, OUT),
    "tn_calibration_destroy": (None, HANDLE),
    "tn_calibration_serialize": (STATUS, HANDLE, OUT, POINTER(c_size_t)),
    "tn_config_set_calibration": (STATUS, HANDLE, HANDLE),
    "tn_config_set_layer_precision": (STATUS, HANDLE, TEXT, c_int32),
    # plan.h
    "tn_file_is_plan": (c_bool, TEXT),
    "tn_plan_load": (STATUS, TEXT, OUT),
    "tn_plan_load_memory": (STATUS, ADDRESS, c_size_t, OUT),
    "tn_plan_destroy": (None, HANDLE),
    "tn_plan_save": (STATUS, HANDLE, TEXT),
    "tn_plan_data": (ADDRESS, HANDLE),
    "tn_plan_size": (c_size_t, HANDLE),
    "tn_plan_backend": (c_int32, HANDLE),
    "tn_plan_metadata_count": (c_size_t, HANDLE),
    "tn_plan_metadata": (STATUS, HANDLE, c_size_t, POINTER(TEXT), POINTER(TEXT)),
    "tn_plan_inspect": (STATUS, HANDLE, OUT),
    # engine.h
    "tn_runtime_create": (STATUS, POINTER(tn_runtime_options), HANDLE, OUT),
    "tn_runtime_destroy": (None, HANDLE),
    "tn_runtime_load": (STATUS, HANDLE, HANDLE, OUT),
    "tn_engine_destroy": (None, HANDLE),
    "tn_engine_backend": (c_int32, HANDLE),
    "tn_engine_device": (HANDLE, HANDLE),
    "tn_engine_plan": (HANDLE, HANDLE),
    "tn_engine_was_rebuilt": (c_bool, HANDLE),
    "tn_engine_input_count": (c_size_t, HANDLE),
    "tn_engine_output_count": (c_size_t, HANDLE),
    "tn_engine_input": (STATUS, HANDLE, c_size_t, POINTER(tn_tensor_info)),
    "tn_engine_output": (STATUS, HANDLE, c_size_t, POINTER(tn_tensor_info)),
    # context.h
    "tn_context_create": (STATUS, HANDLE, OUT),
    "tn_context_destroy": (None, HANDLE),
    "tn_context_run": (STATUS, HANDLE, TENSORS, c_size_t, TENSORS, c_size_t),
    "tn_context_set_profile": (STATUS, HANDLE, c_size_t),
    "tn_context_set_input_shape": (STATUS, HANDLE, TEXT, SHAPE),
    "tn_context_get_shape": (STATUS, HANDLE, TEXT, SHAPE),
    "tn_context_set_address": (STATUS, HANDLE, TEXT, ADDRESS),
    "tn_context_own_output": (STATUS, HANDLE, TEXT),
    "tn_context_get_address": (STATUS, HANDLE, TEXT, OUT),
    "tn_context_enqueue": (STATUS, HANDLE, HANDLE),
    "tn_context_synchronize": (STATUS, HANDLE),
    "tn_context_set_cancelled": (None, HANDLE, c_bool),
    "tn_context_set_profiler": (STATUS, HANDLE, HANDLE),
    "tn_context_set_enqueue_emits_profile": (STATUS, HANDLE, c_bool),
    "tn_context_report_to_profiler": (STATUS, HANDLE, POINTER(c_bool)),
    # device.h
    "tn_device_open": (STATUS, c_int32, c_int32, OUT),
    "tn_device_get_properties": (STATUS, HANDLE, POINTER(tn_device_properties)),
    "tn_device_allocate": (STATUS, HANDLE, c_int32, c_size_t, OUT),
    "tn_device_free": (None, HANDLE, c_int32, ADDRESS),
    "tn_device_copy": (STATUS, HANDLE, ADDRESS, ADDRESS, c_size_t, HANDLE),
    "tn_device_synchronize": (STATUS, HANDLE, HANDLE),
    "tn_stream_adopt": (STATUS, HANDLE, ADDRESS, OUT),
    "tn_stream_destroy": (None, HANDLE),
    "tn_stream_wait": (STATUS, HANDLE, HANDLE),
    "tn_event_create": (STATUS, HANDLE, OUT),
    "tn_event_destroy": (None, HANDLE),
    "tn_event_record": (STATUS, HANDLE, HANDLE),
    "tn_event_synchronize": (STATUS, HANDLE),
}  # fmt: skip

VISION: Prototypes = {
    "tn_vision_check_option": (STATUS, TEXT, TEXT, POINTER(TEXT)),
    "tn_vision_create": (STATUS, HANDLE, POINTER(tn_vision_option), c_size_t, OUT),
    "tn_vision_destroy": (None, HANDLE),
    "tn_vision_get_info": (POINTER(tn_vision_info), HANDLE),
    "tn_vision_option_name": (TEXT, c_size_t),
    "tn_vision_get_setting": (TEXT, HANDLE, TEXT, POINTER(c_int32)),
    "tn_vision_run": (STATUS, HANDLE, POINTER(tn_frame), c_size_t, POINTER(HANDLE)),
    "tn_vision_results_create": (STATUS, OUT),
    "tn_vision_results_destroy": (None, HANDLE),
    "tn_vision_results_summary": (POINTER(tn_vision_summary), HANDLE),
    "tn_vision_results_item": (POINTER(tn_vision_item), HANDLE, c_size_t),
    "tn_vision_results_class_row": (STATUS, HANDLE, c_int32, ADDRESS),
}
