namespace Tenon;

/// <summary>The type of a tensor's elements. The numbers are ONNX's.</summary>
public enum ElementType
{
    /// <summary>No type, or the model's own.</summary>
    None = 0,
    /// <summary><see cref="float"/>.</summary>
    Float32 = 1,
    /// <summary><see cref="byte"/>.</summary>
    UInt8 = 2,
    /// <summary><see cref="sbyte"/>.</summary>
    Int8 = 3,
    /// <summary><see cref="ushort"/>.</summary>
    UInt16 = 4,
    /// <summary><see cref="short"/>.</summary>
    Int16 = 5,
    /// <summary><see cref="int"/>.</summary>
    Int32 = 6,
    /// <summary><see cref="long"/>.</summary>
    Int64 = 7,
    /// <summary><see cref="bool"/>, in one byte.</summary>
    Bool = 9,
    /// <summary><c>Half</c> on .NET 8; elsewhere, use <see cref="Tensor.ConvertTo"/>.</summary>
    Float16 = 10,
    /// <summary><see cref="double"/>.</summary>
    Float64 = 11,
    /// <summary><see cref="uint"/>.</summary>
    UInt32 = 12,
    /// <summary><see cref="ulong"/>.</summary>
    UInt64 = 13,
    /// <summary>It has no .NET type: use <see cref="Tensor.ConvertTo"/>.</summary>
    BFloat16 = 16,
}

internal static class Elements
{
    public static ElementType Of<T>() where T : unmanaged =>
        typeof(T) == typeof(float) ? ElementType.Float32 :
        typeof(T) == typeof(byte) ? ElementType.UInt8 :
        typeof(T) == typeof(sbyte) ? ElementType.Int8 :
        typeof(T) == typeof(ushort) ? ElementType.UInt16 :
        typeof(T) == typeof(short) ? ElementType.Int16 :
        typeof(T) == typeof(int) ? ElementType.Int32 :
        typeof(T) == typeof(long) ? ElementType.Int64 :
        typeof(T) == typeof(bool) ? ElementType.Bool :
#if NET
        typeof(T) == typeof(Half) ? ElementType.Float16 :
#endif
        typeof(T) == typeof(double) ? ElementType.Float64 :
        typeof(T) == typeof(uint) ? ElementType.UInt32 :
        typeof(T) == typeof(ulong) ? ElementType.UInt64 :
        throw new NotSupportedException($"A tensor cannot hold {typeof(T)}.");

    public static int Size(this ElementType type) => type switch
    {
        ElementType.UInt8 or ElementType.Int8 or ElementType.Bool => 1,
        ElementType.UInt16 or ElementType.Int16 or ElementType.Float16 or ElementType.BFloat16 => 2,
        ElementType.Float32 or ElementType.Int32 or ElementType.UInt32 => 4,
        ElementType.Float64 or ElementType.Int64 or ElementType.UInt64 => 8,
        _ => throw new ArgumentOutOfRangeException(nameof(type), type, "It is no type of element."),
    };

    public static void Require<T>(ElementType type, string? tensor) where T : unmanaged
    {
        if (Of<T>() != type)
            throw new InvalidOperationException($"Tensor '{tensor}' holds {type}, not {Of<T>()}.");
    }
}
