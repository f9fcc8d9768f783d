namespace Tenon;

/// <summary>What the model's FP32 tensors become. Inputs and outputs keep the model's types.</summary>
public enum Precision
{
    /// <summary>True FP32.</summary>
    Fp32 = 0,
    /// <summary>Products may have 10-bit mantissas.</summary>
    Tf32 = 1,
    /// <summary>FP16, with sums in FP32.</summary>
    Fp16 = 2,
    /// <summary>BF16, with sums in FP32.</summary>
    Bf16 = 3,
    /// <summary>INT8, which needs a <see cref="Calibration"/>. Other layers are as with FP16.</summary>
    Int8 = 4,
}

/// <summary>The switches of a build.</summary>
[Flags]
public enum BuildSwitches
{
    /// <summary>The defaults.</summary>
    None = 0,
    /// <summary>A layer that would run on the slow reference is an error.</summary>
    NoFallback = 1 << 0,
    /// <summary>No fusion or other optional rewrite; for finding faults.</summary>
    NoRewrites = 1 << 1,
    /// <summary>Neither read nor write kernels and timings on disk.</summary>
    NoCache = 1 << 2,
    /// <summary>Leave the network out of a GPU's plan, which is smaller but never rebuilt or refitted.</summary>
    Lean = 1 << 3,
    /// <summary>The same on any back end, unless running needs it. Such a CPU plan cannot be saved.</summary>
    PreferLean = 1 << 4,
    /// <summary>CPU convolutions sum directly, which rounds less.</summary>
    NoWinograd = 1 << 5,
}

/// <summary>The settings that a <see cref="BuildConfig"/> starts from.</summary>
public sealed class BuildOptions
{
    /// <summary>The back end to build for.</summary>
    public Backend Backend { get; set; }

    /// <summary>Which of its devices times the kernels.</summary>
    public int DeviceIndex { get; set; }

    /// <summary>What FP32 tensors become.</summary>
    public Precision Precision { get; set; }

    /// <summary>How long to look for fast kernels, from 0 (by rule, untimed) to 5; null stands for 3.</summary>
    public int? OptimizationLevel { get; set; }

    /// <summary>The switches.</summary>
    public BuildSwitches Switches { get; set; }

    /// <summary>The number of threads; 0 stands for one on each core.</summary>
    public int ThreadCount { get; set; }

    /// <summary>The GPUs to build for, as 86 for 8.6; with none, the device's own.</summary>
    public IList<int> Architectures { get; } = [];

    /// <summary>The bytes of temporary memory that one layer may use; 0 sets no limit.</summary>
    public long WorkspaceLimit { get; set; }

    /// <summary>
    /// Where kernels and timings are kept; with null, <c>TENON_CACHE_DIR</c> or the user's cache folder.
    /// </summary>
    public string? CacheFolder { get; set; }

    internal unsafe tn_build_options ToNative(Pins pins) => new()
    {
        struct_size = (uint)sizeof(tn_build_options),
        backend = Backend,
        device_index = DeviceIndex,
        precision = Precision,
        level = OptimizationLevel switch
        {
            null => Level.Default,
            >= 0 and <= Level.Level5 - Level.Level0 => Level.Level0 + OptimizationLevel.Value,
            _ => throw new TenonException(
                Status.InvalidArgument, $"The optimization level is from 0 to 5, not {OptimizationLevel}."),
        },
        flags = Switches,
        thread_count = (uint)Guard.Size(ThreadCount),
        architecture_count = (uint)Architectures.Count,
        architectures = pins.Array(Architectures.ToArray()),
        workspace_limit = Guard.Size(WorkspaceLimit),
        cache_folder = pins.Text(CacheFolder),
    };
}
