using Tenon.Vision;

#pragma warning disable CS0649 // The library fills in the fields that nothing here assigns.

namespace Tenon.Interop;

// The C structs, field for field. tests/csharp/test_abi.py checks them against the headers.

internal unsafe struct tn_shape
{
    public int rank;
    public fixed long dims[TensorShape.MaxRank];
}

internal unsafe struct tn_tensor_info
{
    public uint struct_size;
    public ElementType dtype;
    public byte* name;
    public tn_shape shape;
    public fixed ulong dim_names[TensorShape.MaxRank]; // pointers, which a fixed array cannot hold
    public TensorLayout layout;
    public byte is_shape_tensor;
}

internal unsafe struct tn_host_tensor
{
    public byte* name;
    public ElementType dtype;
    public tn_shape shape;
    public void* data;
}

internal unsafe struct tn_environment
{
    public uint struct_size;
    public int version, cpu_cores, cuda_device_count, cuda_driver_version, nvrtc_version;
    public fixed byte cpu_isa[32], cpu_features[256], cuda_problem[512], nvrtc_problem[512];
}

internal unsafe struct tn_device_properties
{
    public uint struct_size;
    public Backend backend;
    public int index, architecture, processors;
    public ulong total_memory, free_memory;
    public fixed byte name[256];
}

internal unsafe struct tn_node_attribute
{
    public byte* name;
    public AttributeKind kind;
    public void* value;
    public nuint count;
}

internal unsafe struct tn_node_info
{
    public uint struct_size;
    public int domain_version;
    public byte* domain, op_type, name;
    public byte** inputs;
    public nuint input_count;
    public byte** outputs;
    public nuint output_count;
    public tn_node_attribute* attributes;
    public nuint attribute_count;
}

internal unsafe struct tn_build_options
{
    public uint struct_size;
    public Backend backend;
    public int device_index;
    public Precision precision;
    public Level level;
    public BuildSwitches flags;
    public uint thread_count, architecture_count;
    public int* architectures;
    public ulong workspace_limit;
    public byte* cache_folder;
}

internal struct tn_calibration_options
{
    public uint struct_size;
    public CalibrationMethod method;
    public double percentile;
}

internal struct tn_runtime_options
{
    public uint struct_size;
    public Backend backend;
    public int device_index;
    public uint thread_count;
    public RuntimeSwitches flags;
}

internal unsafe struct tn_progress_event
{
    public uint struct_size;
    public ProgressKind kind;
    public byte* phase;
    public nuint phase_length;
    public byte* parent;
    public nuint parent_length;
    public int step, step_count;
}

internal struct tn_allocator_handlers
{
    public uint struct_size;
    public IntPtr allocate, deallocate;
}

internal unsafe struct tn_output_request
{
    public uint struct_size;
    public byte* name;
    public IntPtr current;
    public nuint size, alignment;
    public IntPtr stream;
}

internal struct tn_output_handlers
{
    public uint struct_size;
    public IntPtr reallocate, notify_shape;
}

internal unsafe struct tn_debug_tensor
{
    public uint struct_size;
    public ElementType dtype;
    public byte* name;
    public tn_shape shape;
    public void* data;
    public byte on_host;
    public IntPtr stream;
}

internal unsafe struct tn_callback_state
{
    public uint struct_size, borrowers;
    public ulong invocations, failures;
    public Status last_status;
    public fixed byte last_message[252];
}

internal struct tn_region
{
    public int x, y, width, height;
}

internal unsafe struct tn_frame
{
    public uint struct_size;
    public FrameFormat format;
    public void* pixels;
    public int width, height;
    public nuint row_stride;
    public tn_region region;
    public void* chroma;
    public int bit_depth, on_device;
}

internal unsafe struct tn_vision_option
{
    public byte* name, value;
}

internal struct tn_vision_info
{
    public int task, class_count, keypoint_count, batch_size;
    public tn_shape input_shape;
    public ElementType input_type;
    public int input_width, input_height, processes_on_device;
}

internal struct tn_keypoint
{
    public float x, y, score;
}

internal unsafe struct tn_vision_item
{
    public int class_id;
    public float score;
    public byte* label;
    public fixed float box[4], corners[8], model_box[4];
    public float model_angle;
    public int model_row;
    public tn_keypoint* keypoints, model_keypoints;
    public long pixel_count;
    public byte* mask;
    public tn_region mask_region;
    public float* mask_grid;
}

internal unsafe struct tn_vision_summary
{
    public int task, frame_width, frame_height, keypoint_count;
    public nuint item_count;
    public int truncated, grid_width, grid_height;
    public int* class_map;
    public fixed float grid_box[4];
    public double preprocess_ms, inference_ms, postprocess_ms;
}

// The enumerations that the public API does not show.

internal enum AttributeKind
{
    Float = 1,
    Int = 2,
    String = 3,
    Tensor = 4,
    Graph = 5,
    Floats = 6,
    Ints = 7,
    Strings = 8,
}

internal enum Level
{
    Default = 0,
    Level0 = 1,
    Level5 = 6,
}

[Flags]
internal enum RuntimeSwitches
{
    None = 0,
    Strict = 1,
}
