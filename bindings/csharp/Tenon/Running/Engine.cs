namespace Tenon;

/// <summary>
/// A plan made ready on a device. It holds the weights, which all its contexts share. Many threads
/// may use it at once, but not during <see cref="Refit"/>.
/// </summary>
public sealed unsafe class Engine : IDisposable
{
    internal Engine(EngineHandle handle)
    {
        Handle = handle;
        Inputs = TensorInfo.ReadAll(tn_engine_input_count(handle), (i, info) => tn_engine_input(handle, i, info));
        Outputs = TensorInfo.ReadAll(tn_engine_output_count(handle), (i, info) => tn_engine_output(handle, i, info));
    }

    /// <summary>The inputs, in the model's order.</summary>
    public IReadOnlyList<TensorInfo> Inputs { get; }

    /// <summary>The outputs, in the model's order.</summary>
    public IReadOnlyList<TensorInfo> Outputs { get; }

    /// <summary>The back end that runs it; never <see cref="Backend.Auto"/>.</summary>
    public Backend Backend => tn_engine_backend(Handle);

    /// <summary>
    /// Whether its plan did not fit this machine, and was rebuilt. <see cref="SavePlan"/> keeps the new
    /// one.
    /// </summary>
    public bool WasRebuilt => tn_engine_was_rebuilt(Handle);

    /// <summary>How many optimisation profiles it has; at least 1.</summary>
    public int ProfileCount => (int)tn_engine_profile_count(Handle);

    /// <inheritdoc cref="Plan.Metadata"/>
    public IReadOnlyDictionary<string, string> Metadata
    {
        get
        {
            using Lease lease = Handle.Hold();
            return Plan.ReadMetadata(tn_engine_plan(Handle));
        }
    }

    internal EngineHandle Handle { get; }

    /// <summary>
    /// The short way to an engine: loads a plan file, or reads and builds an ONNX file. With no
    /// config it uses the GPU if there is one. For a plan to refit or to ship, use a <see cref="Builder"/>.
    /// </summary>
    public static Engine Open(string path, BuildConfig? config = null, Logger? logger = null)
    {
        Library.Load();
        tn_engine_open(
            Utf8.Encode(path),
            BuildConfig.HandleOf(config),
            Callback.HandleOf(logger),
            out EngineHandle handle).Check();
        return new Engine(handle);
    }

    /// <summary>Makes a context, on profile 0. Give each thread its own.</summary>
    public Context CreateContext()
    {
        tn_context_create(Handle, out ContextHandle context).Check();
        return new Context(context, Inputs, Outputs);
    }

    /// <summary>Opens the device that it runs on, for memory and streams.</summary>
    public Device OpenDevice()
    {
        using Lease lease = Handle.Hold();
        DeviceProperties device = DeviceProperties.Read(tn_engine_device(Handle));
        return new Device(device.Backend, device.Index);
    }

    /// <summary>An input's bounds in a profile; a dimension with none is -1 in all three.</summary>
    public ShapeRange GetShapeRange(string input, int profile = 0)
    {
        tn_engine_shape_range(
            Handle,
            Guard.Size(profile),
            Utf8.Encode(input),
            out tn_shape min,
            out tn_shape opt,
            out tn_shape max).Check();
        return new ShapeRange(new(min), new(opt), new(max));
    }

    /// <summary>Describes the engine as JSON: each layer's kernel, nodes, tensors and cost.</summary>
    public string Inspect()
    {
        tn_engine_inspect(Handle, out byte* json).Check();
        return Library.TakeString(json);
    }

    /// <summary>Writes the plan that it runs, whole or not at all.</summary>
    public void SavePlan(string path)
    {
        using Lease lease = Handle.Hold();
        tn_plan_save(tn_engine_plan(Handle), Utf8.Encode(path)).Check();
    }

    /// <summary>Copies the main graph's named weights. A lean plan has none, and fails.</summary>
    public IReadOnlyList<Tensor> ReadWeights() =>
        Library.Collect(
            visit => tn_engine_visit_weights(Handle, visit, IntPtr.Zero),
            weights => Tensor.Copy(*(tn_host_tensor*)weights));

    /// <summary>
    /// Replaces weights by name; each needs the old one's type and number of elements. Contexts stay
    /// valid, but no call on one may run meanwhile. A failure changes nothing.
    /// </summary>
    public void Refit(params Tensor[] weights)
    {
        using Pins pins = new();
        tn_engine_refit(Handle, pins.Tensors(weights), (nuint)weights.Length).Check();
    }

    /// <summary>
    /// Attaches an error recorder, which contexts made from now on inherit, or with null detaches it.
    /// </summary>
    public void SetErrorRecorder(ErrorRecorder? recorder) =>
        tn_engine_set_error_recorder(Handle, Callback.HandleOf(recorder)).Check();

    /// <summary>Gives up this hold. The engine's contexts stay valid.</summary>
    public void Dispose() => Handle.Dispose();
}
