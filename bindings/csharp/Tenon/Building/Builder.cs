namespace Tenon;

/// <summary>Builds networks into plans. Many threads may use it at once.</summary>
public sealed unsafe class Builder : IDisposable
{
    private readonly BuilderHandle handle;

    /// <summary>Makes a builder, to which the logger stays attached until disposal.</summary>
    public Builder(Logger? logger = null)
    {
        Library.Load();
        tn_builder_create(Callback.HandleOf(logger), out handle).Check();
    }

    /// <summary>Builds a plan.</summary>
    /// <exception cref="TenonException">
    /// The model is invalid or unsupported; or, with <see cref="Status.Cancelled"/>, the config's
    /// <see cref="ProgressMonitor"/> stopped the build.
    /// </exception>
    public Plan Build(Network network, BuildConfig? config = null)
    {
        tn_builder_build(handle, Guard.NotNull(network).Handle, BuildConfig.HandleOf(config), out PlanHandle plan)
            .Check();
        return new Plan(plan);
    }

    /// <summary>Finds the scales for INT8 by running sample data, in FP32 on the CPU.</summary>
    /// <param name="network">The model.</param>
    /// <param name="samples">
    /// Gives the inputs of batch number n, or null past the last. It may be asked several times over.
    /// </param>
    /// <param name="config">Its shape ranges bound the samples.</param>
    /// <param name="method">How a tensor's range is chosen.</param>
    /// <param name="percentile">For <see cref="CalibrationMethod.Percentile"/>; 0 stands for 99.99.</param>
    public Calibration Calibrate(
        Network network,
        Func<int, Tensor[]?> samples,
        BuildConfig? config = null,
        CalibrationMethod method = CalibrationMethod.MinMax,
        double percentile = 0)
    {
        using Pins pins = new();
        using Samples source = new(Guard.NotNull(samples), pins);
        tn_calibration_options options = new()
        {
            struct_size = (uint)sizeof(tn_calibration_options),
            method = method,
            percentile = percentile,
        };
        tn_builder_calibrate(
            handle,
            Guard.NotNull(network).Handle,
            BuildConfig.HandleOf(config),
            source.Handle,
            &options,
            out CalibrationHandle calibration)
            .Check(source.LastException);
        return new Calibration(calibration);
    }

    /// <summary>
    /// Adds rules to the config that keep the layers that cost most accuracy in higher precision,
    /// until no output's relative L2 error against FP32 is over <paramref name="maxError"/>.
    /// </summary>
    /// <param name="network">The model.</param>
    /// <param name="samples">As for <see cref="Calibrate"/>; the first 32 batches count.</param>
    /// <param name="config">The config to change.</param>
    /// <param name="maxError">The error that is allowed.</param>
    /// <returns>The error that is left.</returns>
    public double LimitError(Network network, Func<int, Tensor[]?> samples, BuildConfig config, double maxError)
    {
        using Pins pins = new();
        using Samples source = new(Guard.NotNull(samples), pins);
        tn_builder_limit_error(
            handle,
            Guard.NotNull(network).Handle,
            Guard.NotNull(config).Handle,
            source.Handle,
            maxError,
            out double error)
            .Check(source.LastException);
        return error;
    }

    /// <summary>Attaches the allocator for the memory that kernels are timed in, or with null detaches it.</summary>
    public void SetAllocator(DeviceAllocator? allocator) =>
        tn_builder_set_allocator(handle, Callback.HandleOf(allocator)).Check();

    /// <summary>Attaches an error recorder, or with null detaches it.</summary>
    public void SetErrorRecorder(ErrorRecorder? recorder) =>
        tn_builder_set_error_recorder(handle, Callback.HandleOf(recorder)).Check();

    /// <summary>Frees the builder and detaches its callbacks. Its plans stay valid.</summary>
    public void Dispose() => handle.Dispose();
}
