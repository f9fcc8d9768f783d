namespace Tenon;

// Attaching callbacks, which any thread may do at any time.
public sealed unsafe partial class Context
{
    private bool enqueueEmitsProfile = true;

    /// <summary>Whether a profiler is attached.</summary>
    public bool HasProfiler => tn_context_has_profiler(handle);

    /// <summary>
    /// True, the default: with a profiler, an enqueue waits and reports the layers' times itself.
    /// False: it only records them, for <see cref="ReportToProfiler"/>.
    /// </summary>
    public bool EnqueueEmitsProfile
    {
        get => enqueueEmitsProfile;
        set
        {
            using Lease lease = handle.Lock();
            tn_context_set_enqueue_emits_profile(handle, value).Check();
            enqueueEmitsProfile = value;
        }
    }

    /// <summary>Attaches a profiler, or with null detaches it.</summary>
    public void SetProfiler(Profiler? profiler) => tn_context_set_profiler(handle, Callback.HandleOf(profiler)).Check();

    /// <summary>Waits for the last enqueue and reports its times.</summary>
    /// <returns>False without a profiler, or with nothing new to report.</returns>
    public bool ReportToProfiler()
    {
        using Lease lease = handle.Lock();
        bool reported;
        tn_context_report_to_profiler(handle, &reported).Check();
        return reported;
    }

    /// <summary>
    /// Attaches an allocator to an output, ahead of any memory that was set, or with null detaches it.
    /// Memory from <see cref="Bind"/> must still be large enough. To offer less, use <see cref="SetAddress"/>.
    /// </summary>
    public void SetOutputAllocator(string output, OutputAllocator? allocator) =>
        tn_context_set_output_allocator(handle, Utf8.Encode(output), Callback.HandleOf(allocator)).Check();

    /// <summary>
    /// Attaches the allocator for the context's device memory from now on; null means the device's own.
    /// </summary>
    public void SetAllocator(DeviceAllocator? allocator) =>
        tn_context_set_allocator(handle, Callback.HandleOf(allocator)).Check();

    /// <summary>Attaches a debug listener, or with null detaches it.</summary>
    public void SetDebugListener(DebugListener? listener) =>
        tn_context_set_debug_listener(handle, Callback.HandleOf(listener)).Check();

    /// <summary>
    /// Switches a tensor of <see cref="BuildConfig.MarkDebugTensor"/>, or with null all of them. They start
    /// off.
    /// </summary>
    public void SetDebugState(string? tensor, bool on)
    {
        using Lease lease = handle.Lock();
        tn_context_set_debug_state(handle, Utf8.EncodeOrNull(tensor), on).Check();
    }

    /// <summary>Attaches an error recorder, or with null detaches it.</summary>
    public void SetErrorRecorder(ErrorRecorder? recorder) =>
        tn_context_set_error_recorder(handle, Callback.HandleOf(recorder)).Check();
}
