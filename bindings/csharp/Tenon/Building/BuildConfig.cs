namespace Tenon;

/// <summary>
/// All the settings of a build. It can serve many builds at once, during which only
/// <see cref="SetProgressMonitor"/> may change it.
/// </summary>
public sealed unsafe class BuildConfig : IDisposable
{
    /// <summary>Makes a config from a copy of the options, or with null from the defaults.</summary>
    public BuildConfig(BuildOptions? options = null)
    {
        Library.Load();
        using Pins pins = new();
        tn_build_options native = (options ?? new()).ToNative(pins);
        tn_config_create(&native, out ConfigHandle handle).Check();
        Handle = handle;
    }

    /// <summary>Whether a progress monitor is attached.</summary>
    public bool HasProgressMonitor => tn_config_has_monitor(Handle);

    internal ConfigHandle Handle { get; }

    /// <summary>Attaches a progress monitor, or with null detaches it.</summary>
    public void SetProgressMonitor(ProgressMonitor? monitor) =>
        tn_config_set_monitor(Handle, Callback.HandleOf(monitor)).Check();

    /// <summary>
    /// Bounds a dynamic input, and names the shape to tune for. Profiles are numbered from 0, and
    /// the next number starts a new one.
    /// </summary>
    public void SetShapeRange(string input, ShapeRange range, int profile = 0) =>
        tn_config_set_shape_range(
            Handle,
            Guard.Size(profile),
            Utf8.Encode(input),
            range.Min.Native,
            range.Opt.Native,
            range.Max.Native).Check();

    /// <summary>Asks for an input or output in another floating type or layout.</summary>
    public void SetTensorFormat(string name, ElementType type, TensorLayout layout = TensorLayout.Linear) =>
        tn_config_set_tensor_format(Handle, Utf8.Encode(name), type, layout).Check();

    /// <summary>Stores a pair in the plan.</summary>
    public void SetMetadata(string key, string value) =>
        tn_config_set_metadata(Handle, Utf8.Encode(key), Utf8.Encode(value)).Check();

    /// <summary>Keeps a tensor from being fused away, so that a <see cref="DebugListener"/> can see it.</summary>
    public void MarkDebugTensor(string name) => tn_config_mark_debug_tensor(Handle, Utf8.Encode(name)).Check();

    /// <summary>Has builds read and fill this cache in place of the cache folder; null undoes that.</summary>
    public void SetTimingCache(TimingCache? cache) =>
        tn_config_set_timing_cache(Handle, cache?.Handle ?? TimingCacheHandle.None).Check();

    /// <summary>Copies in the scales for INT8; null removes them.</summary>
    public void SetCalibration(Calibration? calibration) =>
        tn_config_set_calibration(Handle, calibration?.Handle ?? CalibrationHandle.None).Check();

    /// <summary>
    /// Sets the precision of the layers that hold a node whose name matches the pattern, in which
    /// <c>*</c> stands for any text. Of the rules that match a layer, the last counts.
    /// </summary>
    public void SetLayerPrecision(string pattern, Precision precision) =>
        tn_config_set_layer_precision(Handle, Utf8.Encode(pattern), precision).Check();

    /// <summary>Frees the config and detaches its monitor.</summary>
    public void Dispose() => Handle.Dispose();

    internal static ConfigHandle HandleOf(BuildConfig? config) => config?.Handle ?? ConfigHandle.None;
}

/// <summary>The bounds of a dynamic input in one optimisation profile.</summary>
/// <param name="Min">The smallest shape.</param>
/// <param name="Opt">The shape that kernels are tuned for.</param>
/// <param name="Max">The largest shape.</param>
public readonly record struct ShapeRange(TensorShape Min, TensorShape Opt, TensorShape Max);
