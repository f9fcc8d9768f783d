namespace Tenon;

/// <summary>Where memory lies.</summary>
public enum MemoryKind
{
    /// <summary>Where an engine's inputs and outputs live.</summary>
    Device = 0,
    /// <summary>Host memory that the device copies quickly and asynchronously.</summary>
    Pinned = 1,
}

/// <summary>A block of memory from <see cref="Device.Allocate"/>.</summary>
public sealed unsafe class DeviceMemory : IDisposable
{
    internal DeviceMemory(AllocationHandle handle, long size)
    {
        Handle = handle;
        Size = size;
    }

    /// <summary>Its size in bytes.</summary>
    public long Size { get; }

    /// <summary>Where it lies.</summary>
    public MemoryKind Kind => Handle.Kind;

    /// <summary>Its address, which is valid until this object is disposed or collected.</summary>
    public IntPtr Address
    {
        get
        {
            using Lease memory = Handle.Hold();
            return memory.Address;
        }
    }

    internal AllocationHandle Handle { get; }

    /// <summary>Copies a span to the start of the memory, after the work on the default stream.</summary>
    public void CopyFrom<T>(ReadOnlySpan<T> source) where T : unmanaged
    {
        nuint size = Fit((long)source.Length * sizeof(T), nameof(source));
        using Lease to = Handle.Hold();
        fixed (T* from = source)
            tn_device_copy(Handle.Device, (void*)to.Address, from, size, StreamHandle.None).Check();
    }

    /// <summary>Fills a span from the start of the memory, after the work on the default stream.</summary>
    public void CopyTo<T>(Span<T> destination) where T : unmanaged
    {
        nuint size = Fit((long)destination.Length * sizeof(T), nameof(destination));
        using Lease from = Handle.Hold();
        fixed (T* to = destination)
            tn_device_copy(Handle.Device, to, (void*)from.Address, size, StreamHandle.None).Check();
    }

    /// <summary>Queues a copy to other memory of the same device.</summary>
    /// <param name="destination">The memory to write.</param>
    /// <param name="stream">With null, the copy is complete on return.</param>
    /// <param name="size">How many bytes; with null, all of this memory's.</param>
    public void CopyTo(DeviceMemory destination, DeviceStream? stream = null, long? size = null)
    {
        nuint count = Fit(size ?? Size, nameof(size));
        Guard.NotNull(destination).Fit((long)count, nameof(destination));
        using Lease from = Handle.Hold(), to = destination.Handle.Hold();
        StreamHandle queue = DeviceStream.HandleOf(stream);
        Handle.UseOn(queue);
        destination.Handle.UseOn(queue);
        tn_device_copy(Handle.Device, (void*)to.Address, (void*)from.Address, count, queue).Check();
    }

    /// <summary>Frees the memory once no context is bound to it, waiting first for the streams that used it.</summary>
    public void Dispose() => Handle.Dispose();

    private nuint Fit(long size, string parameter) => size <= Size
        ? Guard.Size(size, parameter)
        : throw new ArgumentException($"{size} bytes do not fit in memory of {Size}.", parameter);
}
