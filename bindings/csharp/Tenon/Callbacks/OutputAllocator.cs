using System.Runtime.InteropServices;

namespace Tenon;

/// <summary>What an output needs in one enqueue.</summary>
/// <param name="Name">The output.</param>
/// <param name="Current">The address that was set on it, or zero.</param>
/// <param name="Size">In bytes; above 0 even for an empty tensor.</param>
/// <param name="Alignment">In bytes.</param>
public readonly record struct OutputRequest(string Name, IntPtr Current, long Size, long Alignment);

/// <summary>Supplies an output's memory once its size is known, for <see cref="Context.SetOutputAllocator"/>.</summary>
/// <param name="allocate">
/// Returns device memory, which stays yours. If it returns zero or throws, the enqueue fails.
/// </param>
/// <param name="notifyShape">Takes the output's name and shape, before the enqueue returns.</param>
public sealed unsafe class OutputAllocator(
    Func<OutputRequest, IntPtr> allocate, Action<string, TensorShape>? notifyShape = null)
    : Callback(new Handlers(Guard.NotNull(allocate), notifyShape), Create)
{
    private static readonly ReallocateHandler OnAllocate = Allocate;
    private static readonly NotifyShapeHandler OnShape = Notify;

    private static Status Create(IntPtr user, out CallbackHandle handle)
    {
        tn_output_handlers handlers = new()
        {
            struct_size = (uint)sizeof(tn_output_handlers),
            reallocate = Marshal.GetFunctionPointerForDelegate(OnAllocate),
            notify_shape = HandlerOf<Handlers>(user).NotifyShape is null
                ? IntPtr.Zero
                : Marshal.GetFunctionPointerForDelegate(OnShape),
        };
        return tn_output_allocator_create(&handlers, user, out handle);
    }

    private static Status Allocate(IntPtr user, tn_output_request* given, IntPtr* memory)
    {
        try
        {
            OutputRequest request =
                new(Utf8.Decode(given->name), given->current, (long)given->size, (long)given->alignment);
            *memory = HandlerOf<Handlers>(user).Allocate(request);
            return Status.Ok;
        }
        catch (Exception exception)
        {
            return Fail(user, exception);
        }
    }

    private static Status Notify(IntPtr user, byte* name, tn_shape* shape)
    {
        try
        {
            HandlerOf<Handlers>(user).NotifyShape!(Utf8.Decode(name), new TensorShape(*shape));
            return Status.Ok;
        }
        catch (Exception exception)
        {
            return Fail(user, exception);
        }
    }

    private sealed record Handlers(Func<OutputRequest, IntPtr> Allocate, Action<string, TensorShape>? NotifyShape);
}
