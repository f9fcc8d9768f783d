using System.Buffers;
using System.Runtime.CompilerServices;

namespace Tenon.Interop;

// Holds still the managed memory and the native objects that a call's structs point to.
internal sealed unsafe class Pins : IDisposable
{
    private readonly List<MemoryHandle> pins = [];
    private readonly List<Lease> leases = [];

    public void* Add(MemoryHandle pin)
    {
        pins.Add(pin);
        return pin.Pointer;
    }

    public void* Object(Handle handle)
    {
        Lease lease = handle.Hold();
        leases.Add(lease);
        return (void*)lease.Address;
    }

    public T* Array<T>(T[] items) where T : unmanaged => (T*)Add(items.AsMemory().Pin());

    public byte* Text(string? text, [CallerArgumentExpression(nameof(text))] string name = "") =>
        text is null ? null : Array(Utf8.Encode(text, name));

    public byte** Texts(IEnumerable<string?> texts, string name) =>
        (byte**)Array(texts.Select(text => (IntPtr)Text(text, name)).ToArray());

    public tn_host_tensor Tensor(Tensor tensor) => new()
    {
        name = Text(tensor.Name),
        dtype = tensor.Type,
        shape = tensor.Shape.Native,
        data = Add(tensor.Pin()),
    };

    public tn_host_tensor* Tensors(Tensor[] tensors, [CallerArgumentExpression(nameof(tensors))] string name = "") =>
        Array(System.Array.ConvertAll(Guard.NotNull(tensors, name), tensor => Tensor(Guard.NotNull(tensor, name))));

    // It may be used again afterwards.
    public void Dispose()
    {
        foreach (MemoryHandle pin in pins) pin.Dispose();
        foreach (Lease lease in leases) lease.Dispose();
        pins.Clear();
        leases.Clear();
    }
}
