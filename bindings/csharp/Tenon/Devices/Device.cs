namespace Tenon;

/// <summary>What runs an engine.</summary>
public enum Backend
{
    /// <summary>CUDA if it can be used, else the CPU.</summary>
    Auto = 0,
    /// <summary>The CPU.</summary>
    Cpu = 1,
    /// <summary>An NVIDIA GPU.</summary>
    Cuda = 2,
    /// <summary>Your own TensorRT, through the bridge.</summary>
    TensorRT = 3,
}

/// <summary>What a device is.</summary>
/// <param name="Backend">Its back end.</param>
/// <param name="Index">Its number in that back end.</param>
/// <param name="Name">Its maker's name for it.</param>
/// <param name="Architecture">A GPU's compute capability, as 90 for 9.0; 0 for the CPU.</param>
/// <param name="Processors">Multiprocessors, or the cores that this process may use.</param>
/// <param name="TotalMemory">In bytes; 0 if unknown.</param>
/// <param name="FreeMemory">Likewise.</param>
public sealed record DeviceProperties(
    Backend Backend, int Index, string Name, int Architecture, int Processors, long TotalMemory, long FreeMemory)
{
    internal static unsafe DeviceProperties Read(IntPtr device)
    {
        tn_device_properties found = new() { struct_size = (uint)sizeof(tn_device_properties) };
        tn_device_get_properties(device, &found).Check();
        return new(
            found.backend,
            found.index,
            Utf8.Decode(found.name),
            found.architecture,
            found.processors,
            (long)found.total_memory,
            (long)found.free_memory);
    }
}

/// <summary>
/// A GPU or the CPU, which gives memory, streams and events, so that one program runs on both. It
/// and all that it gives are thread-safe.
/// </summary>
public sealed unsafe class Device : IDisposable
{
    private readonly DeviceHandle handle;

    /// <summary>Opens a device. <see cref="Engine.OpenDevice"/> opens an engine's own.</summary>
    public Device(Backend backend = Backend.Auto, int index = 0)
    {
        Library.Load();
        tn_device_open(backend, index, out handle).Check();
    }

    /// <summary>Whether a fault has made the GPU unusable for the rest of the process.</summary>
    public bool IsLost => tn_device_is_lost(handle);

    /// <summary>What the device is, and how much of its memory is free now.</summary>
    public DeviceProperties GetProperties()
    {
        using Lease device = handle.Hold();
        return DeviceProperties.Read(device.Address);
    }

    /// <summary>Allocates bytes that are aligned to 256 and not cleared.</summary>
    public DeviceMemory Allocate(long size, MemoryKind kind = MemoryKind.Device)
    {
        using Lease lease = handle.Hold();
        tn_device_allocate(handle, kind, Guard.Size(size), out AllocationHandle memory).Check();
        memory.Kind = kind;
        memory.DependOn(handle);
        return new DeviceMemory(memory, size);
    }

    /// <summary>Makes a queue of work. On the CPU it owns a thread.</summary>
    public DeviceStream CreateStream()
    {
        using Lease lease = handle.Hold();
        tn_stream_create(handle, out StreamHandle stream).Check();
        return new DeviceStream(stream, handle);
    }

    /// <summary>Wraps a <c>cudaStream_t</c> of the device's primary context, which must outlive the wrapper.</summary>
    public DeviceStream AdoptStream(IntPtr cudaStream)
    {
        using Lease lease = handle.Hold();
        tn_stream_adopt(handle, cudaStream, out StreamHandle stream).Check();
        return new DeviceStream(stream, handle);
    }

    /// <summary>Makes a marker for a point in a stream.</summary>
    public DeviceEvent CreateEvent()
    {
        using Lease lease = handle.Hold();
        tn_event_create(handle, out EventHandle marker).Check();
        return new DeviceEvent(marker);
    }

    /// <summary>Fills a span from an address on the device, such as <see cref="Context.GetAddress"/> gives.</summary>
    public void Read<T>(IntPtr address, Span<T> destination) where T : unmanaged
    {
        using Lease device = handle.Hold();
        nuint size = (nuint)destination.Length * (nuint)sizeof(T);
        fixed (T* to = destination) tn_device_copy(device.Address, to, (void*)address, size, StreamHandle.None).Check();
    }

    /// <summary>Waits for the work on the default stream.</summary>
    public void Synchronize()
    {
        using Lease device = handle.Hold();
        tn_device_synchronize(device.Address, IntPtr.Zero).Check();
    }

    /// <summary>Gives up this hold. The device's memory, streams and events stay valid.</summary>
    public void Dispose() => handle.Dispose();
}
