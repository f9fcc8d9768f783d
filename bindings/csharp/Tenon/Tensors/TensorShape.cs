namespace Tenon;

/// <summary>
/// A tensor's dimensions, outermost first. -1 stands for one that is not yet known. The default
/// value is a scalar's shape.
/// </summary>
public readonly unsafe struct TensorShape : IEquatable<TensorShape>
{
    /// <summary>The most dimensions that a tensor can have.</summary>
    public const int MaxRank = 8;

    internal readonly tn_shape Native;

    /// <summary>Makes a shape of up to <see cref="MaxRank"/> dimensions.</summary>
    public TensorShape(params long[] dimensions)
        : this(new ReadOnlySpan<long>(Guard.NotNull(dimensions)))
    {
    }

    /// <inheritdoc cref="TensorShape(long[])"/>
    public TensorShape(ReadOnlySpan<long> dimensions)
    {
        if (dimensions.Length > MaxRank)
            throw new ArgumentException(
                $"A rank of {dimensions.Length} is over the limit of {MaxRank}.", nameof(dimensions));
        tn_shape shape = new() { rank = dimensions.Length };
        dimensions.CopyTo(new Span<long>(shape.dims, MaxRank));
        Native = shape;
    }

    internal TensorShape(tn_shape shape) => Native = shape;

    /// <summary>The number of dimensions, or -1 if that is not yet known.</summary>
    public int Rank => Native.rank;

    /// <summary>The number of elements, or -1 if the rank or a dimension is not yet known.</summary>
    /// <exception cref="OverflowException">It is more than a <see cref="long"/> holds.</exception>
    public long ElementCount
    {
        get
        {
            long count = Rank < 0 ? -1 : 1;
            for (int axis = 0; axis < Rank; axis++)
            {
                if (this[axis] < 0) return -1;
                count = checked(count * this[axis]);
            }
            return count;
        }
    }

    /// <summary>One dimension.</summary>
    public long this[int axis] => axis >= 0 && axis < Rank
        ? Native.dims[axis]
        : throw new ArgumentOutOfRangeException(nameof(axis), axis, $"The rank is {Rank}.");

    /// <summary>Whether two shapes have the same dimensions.</summary>
    public static bool operator ==(TensorShape left, TensorShape right) => left.Equals(right);

    /// <summary>Whether two shapes differ.</summary>
    public static bool operator !=(TensorShape left, TensorShape right) => !left.Equals(right);

    /// <summary>A copy of the dimensions.</summary>
    public long[] ToArray()
    {
        long[] dimensions = new long[Math.Max(Rank, 0)];
        for (int axis = 0; axis < Rank; axis++) dimensions[axis] = this[axis];
        return dimensions;
    }

    /// <inheritdoc/>
    public bool Equals(TensorShape other)
    {
        bool equal = Rank == other.Rank;
        for (int axis = 0; equal && axis < Rank; axis++) equal = this[axis] == other[axis];
        return equal;
    }

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is TensorShape other && Equals(other);

    /// <inheritdoc/>
    public override int GetHashCode()
    {
        int hash = Rank;
        for (int axis = 0; axis < Rank; axis++) hash = unchecked((hash * 31) + this[axis].GetHashCode());
        return hash;
    }

    /// <summary>The shape as the command line writes it, such as <c>?x3x224x224</c>.</summary>
    public override string ToString() => Rank switch
    {
        < 0 => "?",
        0 => "scalar",
        _ => string.Join("x", ToArray().Select(length => length < 0 ? "?" : $"{length}")),
    };

    internal void RequireElements(long count, string parameter)
    {
        if (ElementCount != count)
            throw new ArgumentException($"{count} elements do not fill the shape {this}.", parameter);
    }
}
