namespace Tenon;

/// <summary>A queue of work on a <see cref="Device"/>.</summary>
public sealed class DeviceStream : IDisposable
{
    private readonly StreamHandle handle;

    internal DeviceStream(StreamHandle handle, DeviceHandle device)
    {
        this.handle = handle;
        handle.DependOn(device);
    }

    /// <summary>Its <c>cudaStream_t</c>, which it still owns; zero on the CPU.</summary>
    public IntPtr CudaStream => tn_stream_native(handle);

    /// <summary>Holds back later work until the event's last mark is reached.</summary>
    public void Wait(DeviceEvent marker) => tn_stream_wait(handle, Guard.NotNull(marker).Handle).Check();

    /// <summary>Waits for the queued work.</summary>
    public void Synchronize()
    {
        using Lease stream = handle.Hold();
        tn_device_synchronize(handle.Device, stream.Address).Check();
    }

    /// <summary>Waits for the queued work, and frees the stream.</summary>
    public void Dispose() => handle.Dispose();

    internal static StreamHandle HandleOf(DeviceStream? stream) => stream?.handle ?? StreamHandle.None;
}
