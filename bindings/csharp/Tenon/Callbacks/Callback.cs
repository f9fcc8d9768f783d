using System.Runtime.InteropServices;

namespace Tenon;

/// <summary>
/// Owns one of your handlers, and counts its calls. It can be attached to several objects at once,
/// and lives until it is disposed and the last of them has let go. A handler may be called from any
/// thread. An exception that it throws never reaches the library: it is counted and kept.
/// </summary>
public abstract unsafe class Callback : IDisposable
{
    private static readonly Finalizer OnFreed = Finish;

    private readonly Shared shared;

    private protected Callback(object? handler, Factory create)
    {
        Library.Load();
        shared = new Shared(handler);
        GCHandle root = GCHandle.Alloc(shared);
        Status status = create(GCHandle.ToIntPtr(root), out CallbackHandle handle);
        if (status != Status.Ok) root.Free();
        status.Check();
        Handle = handle;
        shared.Native = handle.DangerousGetHandle();
        tn_callback_set_finalizer(handle, OnFreed).Check();
    }

    private protected delegate Status Factory(IntPtr user, out CallbackHandle handle);

    /// <summary>How often the handler was called, the failed calls included.</summary>
    public long InvocationCount => (long)shared.ReadState().invocations;

    /// <summary>How many of those calls failed.</summary>
    public long FailureCount => (long)shared.ReadState().failures;

    /// <summary>The exception that the handler threw last, or null.</summary>
    public Exception? LastException => shared.LastException;

    /// <summary>How many objects it is attached to.</summary>
    public int BorrowerCount => (int)shared.ReadState().borrowers;

    /// <summary>Whether it is attached to any object.</summary>
    public bool IsAttached => BorrowerCount > 0;

    internal CallbackHandle Handle { get; }

    /// <summary>
    /// Gives up this hold. While the callback is still attached it keeps getting calls, but it
    /// cannot be attached again. Its counts and its last exception stay readable.
    /// </summary>
    public void Dispose()
    {
        Handle.Dispose();
        GC.SuppressFinalize(this);
    }

    internal static CallbackHandle HandleOf(Callback? callback) => callback?.Handle ?? CallbackHandle.None;

    private protected static T HandlerOf<T>(IntPtr user) => (T)Shared.From(user).Handler!;

    // What each function that the library calls does with an exception. It must not throw itself.
    private protected static Status Fail(IntPtr user, Exception exception)
    {
        Shared.From(user).LastException = exception;
        try
        {
            return tn_set_last_error(
                Status.InvalidState, Utf8.Encode($"{exception.GetType().Name}: {exception.Message}"));
        }
        catch (Exception)
        {
            return Status.InvalidState;
        }
    }

    private static void Finish(IntPtr user)
    {
        Shared.From(user).Freeze();
        GCHandle.FromIntPtr(user).Free();
    }

    // What the native callback keeps alive. It does not refer to the owner, so an owner that nobody
    // disposed can still be collected.
    private sealed class Shared(object? handler)
    {
        public volatile Exception? LastException;

        private readonly object gate = new();
        private tn_callback_state state;

        public object? Handler { get; private set; } = handler;

        public IntPtr Native { get; set; }

        public static Shared From(IntPtr user) => (Shared)GCHandle.FromIntPtr(user).Target!;

        public tn_callback_state ReadState()
        {
            lock (gate)
            {
                tn_callback_state now = new() { struct_size = (uint)sizeof(tn_callback_state) };
                if (Native != IntPtr.Zero && tn_callback_get_state(Native, &now) == Status.Ok) state = now;
                return state;
            }
        }

        // Keeps the last state of a native callback that is about to be freed.
        public void Freeze()
        {
            lock (gate)
            {
                ReadState();
                Native = IntPtr.Zero;
                Handler = null;
            }
        }
    }
}
