namespace Tenon;

/// <summary>The settings of a <see cref="Runtime"/>.</summary>
public sealed class RuntimeOptions
{
    /// <summary>With <see cref="Backend.Auto"/>, each plan's own; otherwise, others' plans are rebuilt.</summary>
    public Backend Backend { get; set; }

    /// <summary>Which of the back end's devices to run on.</summary>
    public int DeviceIndex { get; set; }

    /// <summary>The size of the pool that its CPU engines share; 0 stands for one thread on each core.</summary>
    public int ThreadCount { get; set; }

    /// <summary>Whether to refuse a plan that does not fit this machine, instead of rebuilding it.</summary>
    public bool Strict { get; set; }
}

/// <summary>Makes engines from plans. Many threads may use it at once.</summary>
public sealed unsafe class Runtime : IDisposable
{
    private readonly RuntimeHandle handle;

    /// <summary>Makes a runtime. The logger stays attached while it or anything made from it lives.</summary>
    public Runtime(RuntimeOptions? options = null, Logger? logger = null)
    {
        Library.Load();
        options ??= new();
        tn_runtime_options native = new()
        {
            struct_size = (uint)sizeof(tn_runtime_options),
            backend = options.Backend,
            device_index = options.DeviceIndex,
            thread_count = (uint)Guard.Size(options.ThreadCount),
            flags = options.Strict ? RuntimeSwitches.Strict : RuntimeSwitches.None,
        };
        tn_runtime_create(&native, Callback.HandleOf(logger), out handle).Check();
    }

    /// <summary>Makes an engine. A plan that does not fit this machine is rebuilt, with a warning.</summary>
    public Engine Load(Plan plan)
    {
        tn_runtime_load(handle, Guard.NotNull(plan).Handle, out EngineHandle engine).Check();
        return new Engine(engine);
    }

    /// <summary>
    /// Attaches the allocator for engines loaded from now on and their contexts, or with null detaches it.
    /// </summary>
    public void SetAllocator(DeviceAllocator? allocator) =>
        tn_runtime_set_allocator(handle, Callback.HandleOf(allocator)).Check();

    /// <summary>
    /// Attaches an error recorder, which engines loaded from now on inherit, or with null detaches it.
    /// </summary>
    public void SetErrorRecorder(ErrorRecorder? recorder) =>
        tn_runtime_set_error_recorder(handle, Callback.HandleOf(recorder)).Check();

    /// <summary>Gives up this hold. The runtime's engines stay valid.</summary>
    public void Dispose() => handle.Dispose();
}
