using System.Buffers;
using System.Runtime.InteropServices;

namespace Tenon;

/// <summary>
/// A dense tensor in managed memory. It needs no disposal. One that you make is a view of your
/// memory, so refill that memory and pass the tensor again; one that Tenon gives is a copy.
/// </summary>
public abstract class Tensor
{
    private Tensor(string? name, ElementType type, TensorShape shape)
    {
        Name = name;
        Type = type;
        Shape = shape;
    }

    /// <summary>Its name in the model. An input with none is matched by its position.</summary>
    public string? Name { get; }

    /// <summary>The type of its elements.</summary>
    public ElementType Type { get; }

    /// <summary>Its dimensions.</summary>
    public TensorShape Shape { get; }

    /// <summary>The elements' bytes.</summary>
    public abstract ReadOnlySpan<byte> Bytes { get; }

    /// <summary>Makes a view of <paramref name="elements"/>, which must fill the shape.</summary>
    public static Tensor Create<T>(string? name, ReadOnlyMemory<T> elements, TensorShape shape) where T : unmanaged
    {
        shape.RequireElements(elements.Length, nameof(elements));
        return new View<T>(name, Elements.Of<T>(), shape, elements);
    }

    /// <summary>Makes a view of <paramref name="elements"/>, which must fill the shape.</summary>
    public static Tensor Create<T>(string? name, T[] elements, params long[] shape) where T : unmanaged =>
        Create<T>(name, Guard.NotNull(elements).AsMemory(), new TensorShape(shape));

    /// <summary>Makes a view of raw bytes, which must fill the shape with elements of that type.</summary>
    public static Tensor FromBytes(string? name, ElementType type, ReadOnlyMemory<byte> bytes, TensorShape shape)
    {
        if (shape.ElementCount < 0 || checked(shape.ElementCount * type.Size()) != bytes.Length)
            throw new ArgumentException(
                $"{bytes.Length} bytes do not fill the shape {shape} with {type}.", nameof(bytes));
        return new View<byte>(name, type, shape, bytes);
    }

    /// <summary>The elements, with no copy.</summary>
    /// <exception cref="InvalidOperationException">They are not of type <typeparamref name="T"/>.</exception>
    public ReadOnlySpan<T> AsSpan<T>() where T : unmanaged
    {
        Elements.Require<T>(Type, Name);
        return MemoryMarshal.Cast<byte, T>(Bytes);
    }

    /// <summary>A copy in another type, made as ONNX's Cast does; floats saturate in an integer type.</summary>
    public unsafe Tensor ConvertTo(ElementType type)
    {
        Library.Load();
        long count = Shape.ElementCount;
        byte[] bytes = new byte[checked(count * type.Size())];
        using MemoryHandle from = Pin();
        fixed (byte* to = bytes)
        {
            if (count > 0) tn_convert(to, type, from.Pointer, Type, (nuint)count).Check();
        }
        return new View<byte>(Name, type, Shape, bytes);
    }

    /// <summary>The name, type and shape, such as <c>scores Float32 1x1000</c>.</summary>
    public override string ToString() => $"{Name} {Type} {Shape}".TrimStart();

    internal static unsafe Tensor Copy(in tn_host_tensor tensor)
    {
        TensorShape shape = new(tensor.shape);
        string? name = Utf8.DecodeOrNull(tensor.name);
        long size = shape.ElementCount * tensor.dtype.Size();
        if (size > int.MaxValue)
            throw new TenonException(
                Status.LimitExceeded,
                $"Tensor '{name}' has {size} bytes, over the 2 GiB of an array: bind it to device memory.");
        return new View<byte>(name, tensor.dtype, shape, new ReadOnlySpan<byte>(tensor.data, (int)size).ToArray());
    }

    internal abstract MemoryHandle Pin();

    private sealed class View<T>(string? name, ElementType type, TensorShape shape, ReadOnlyMemory<T> elements)
        : Tensor(name, type, shape) where T : unmanaged
    {
        public override ReadOnlySpan<byte> Bytes => MemoryMarshal.AsBytes(elements.Span);

        internal override MemoryHandle Pin() => elements.Pin();
    }
}
