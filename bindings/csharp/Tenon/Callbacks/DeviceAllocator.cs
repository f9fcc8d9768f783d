using System.Runtime.InteropServices;

namespace Tenon;

/// <summary>
/// Supplies device memory to a builder, a runtime or a context, in place of the device's own allocator.
/// </summary>
/// <param name="allocate">
/// Takes a size and an alignment in bytes, and returns an address. If it returns zero or throws, the
/// call that needed the memory fails with <see cref="Status.OutOfMemory"/>.
/// </param>
/// <param name="free">Takes back memory that no queued work uses any more.</param>
public sealed unsafe class DeviceAllocator(Func<long, long, IntPtr> allocate, Action<IntPtr> free)
    : Callback(new Handlers(Guard.NotNull(allocate), Guard.NotNull(free)), Create)
{
    private static readonly AllocateHandler OnAllocate = Allocate;
    private static readonly DeallocateHandler OnFree = Free;

    private static Status Create(IntPtr user, out CallbackHandle handle)
    {
        tn_allocator_handlers handlers = new()
        {
            struct_size = (uint)sizeof(tn_allocator_handlers),
            allocate = Marshal.GetFunctionPointerForDelegate(OnAllocate),
            deallocate = Marshal.GetFunctionPointerForDelegate(OnFree),
        };
        return tn_allocator_create(&handlers, user, out handle);
    }

    private static Status Allocate(IntPtr user, nuint size, nuint alignment, IntPtr* memory)
    {
        try
        {
            *memory = HandlerOf<Handlers>(user).Allocate((long)size, (long)alignment);
            return Status.Ok;
        }
        catch (Exception exception)
        {
            return Fail(user, exception);
        }
    }

    private static Status Free(IntPtr user, IntPtr memory)
    {
        try
        {
            HandlerOf<Handlers>(user).Free(memory);
            return Status.Ok;
        }
        catch (Exception exception)
        {
            return Fail(user, exception);
        }
    }

    private sealed record Handlers(Func<long, long, IntPtr> Allocate, Action<IntPtr> Free);
}
