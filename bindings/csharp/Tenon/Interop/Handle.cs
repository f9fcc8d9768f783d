using System.Runtime.InteropServices;
using System.Threading;

namespace Tenon.Interop;

// Owns one native object. While a call or a lease uses it, disposal is put off, so neither the
// finalizer nor another thread nor a handler can free it underfoot.
internal abstract class Handle() : SafeHandle(IntPtr.Zero, ownsHandle: true)
{
    private Lease parent;
    private volatile bool disposed;

    public sealed override bool IsInvalid => handle == IntPtr.Zero;

    protected IntPtr Parent => parent.Address;

    // Keeps the object, and all that points into it, valid until the lease is disposed.
    public Lease Hold() => Take(exclusive: false);

    // The same, and makes other threads that ask for it wait.
    public Lease Lock() => Take(exclusive: true);

    public void DependOn(Handle other) => parent = new Lease(other, exclusive: false);

    protected abstract void Destroy();

    protected sealed override bool ReleaseHandle()
    {
        Destroy();
        parent.Dispose();
        return true;
    }

    protected sealed override void Dispose(bool disposing)
    {
        disposed = true;
        base.Dispose(disposing);
    }

    // SafeHandle alone would allow it for as long as an earlier lease lasts.
    private Lease Take(bool exclusive) =>
        disposed ? throw new ObjectDisposedException(GetType().Name) : new(this, exclusive);
}

internal readonly struct Lease : IDisposable
{
    private readonly Handle? handle;
    private readonly bool exclusive;

    public Lease(Handle handle, bool exclusive)
    {
        bool added = false;
        handle.DangerousAddRef(ref added);
        if (exclusive) Monitor.Enter(handle);
        this.handle = handle;
        this.exclusive = exclusive;
    }

    public IntPtr Address => handle!.DangerousGetHandle();

    public void Dispose()
    {
        if (exclusive) Monitor.Exit(handle!);
        handle?.DangerousRelease();
    }
}
