namespace Tenon.Interop;

// A handle for each kind of native object. `None` stands for a null argument.

internal sealed class NetworkHandle : Handle
{
    protected override void Destroy() => tn_network_destroy(handle);
}

internal sealed class ConfigHandle : Handle
{
    public static readonly ConfigHandle None = new();

    protected override void Destroy() => tn_config_destroy(handle);
}

internal sealed class TimingCacheHandle : Handle
{
    public static readonly TimingCacheHandle None = new();

    protected override void Destroy() => tn_timing_cache_destroy(handle);
}

internal sealed class CalibrationHandle : Handle
{
    public static readonly CalibrationHandle None = new();

    protected override void Destroy() => tn_calibration_destroy(handle);
}

internal sealed class BuilderHandle : Handle
{
    protected override void Destroy() => tn_builder_destroy(handle);
}

internal sealed class PlanHandle : Handle
{
    protected override void Destroy() => tn_plan_destroy(handle);
}

internal sealed class RuntimeHandle : Handle
{
    protected override void Destroy() => tn_runtime_destroy(handle);
}

internal sealed class EngineHandle : Handle
{
    protected override void Destroy() => tn_engine_destroy(handle);
}

internal sealed class DeviceHandle : Handle
{
    protected override void Destroy() => tn_device_destroy(handle);
}

internal sealed class EventHandle : Handle
{
    protected override void Destroy() => tn_event_destroy(handle);
}

internal sealed class CallbackHandle : Handle
{
    public static readonly CallbackHandle None = new();

    protected override void Destroy() => tn_callback_release(handle);
}

internal sealed class ContextHandle : Handle
{
    // The memory that each input or output is bound to, which must outlast the queued work.
    public Dictionary<string, Binding> Bindings { get; } = [];

    public void Unbind(string name)
    {
        if (!Bindings.TryGetValue(name, out Binding? old)) return;
        Bindings.Remove(name);
        old.Lease.Dispose();
    }

    protected override void Destroy()
    {
        tn_context_destroy(handle);
        foreach (Binding binding in Bindings.Values) binding.Lease.Dispose();
    }
}

internal sealed record Binding(byte[] Name, TensorInfo Info, DeviceMemory Memory, Lease Lease);

// Depends on its device.
internal sealed class StreamHandle : Handle
{
    public static readonly StreamHandle None = new();

    private readonly object gate = new();
    private volatile bool destroyed;

    public IntPtr Device => Parent;

    public bool IsDestroyed => destroyed;

    // Waits for the queued work. Unlike other calls, it may be made after disposal.
    public void Drain()
    {
        lock (gate)
        {
            if (!destroyed) _ = tn_device_synchronize(Device, handle);
        }
    }

    protected override void Destroy()
    {
        lock (gate)
        {
            Drain();
            tn_stream_destroy(handle);
            destroyed = true;
        }
    }
}

// Depends on its device. It is freed only once the streams that used it have done so.
internal sealed class AllocationHandle : Handle
{
    private readonly List<StreamHandle> streams = [];

    public MemoryKind Kind { get; set; }

    public IntPtr Device => Parent;

    public void UseOn(StreamHandle stream)
    {
        lock (streams)
        {
            if (stream.IsInvalid || streams.Contains(stream)) return;
            streams.RemoveAll(old => old.IsDestroyed);
            streams.Add(stream);
        }
    }

    protected override void Destroy()
    {
        foreach (StreamHandle stream in streams) stream.Drain();
        _ = tn_device_synchronize(Device, IntPtr.Zero);
        tn_device_free(Device, Kind, handle);
    }
}

internal sealed class VisionHandle : Handle
{
    private IntPtr[] results = [];

    // At least `count` holders of results, which are kept for their buffers.
    public IntPtr[] ReserveResults(int count)
    {
        if (results.Length < count) Array.Resize(ref results, count);
        for (int i = 0; i < count; i++)
            if (results[i] == IntPtr.Zero) tn_vision_results_create(out results[i]).Check();
        return results;
    }

    protected override void Destroy()
    {
        foreach (IntPtr holder in results) tn_vision_results_destroy(holder);
        tn_vision_destroy(handle);
    }
}
