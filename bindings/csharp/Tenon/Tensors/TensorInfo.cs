namespace Tenon;

/// <summary>How a tensor's elements lie in memory. Shapes are always in the model's own order.</summary>
public enum TensorLayout
{
    /// <summary>Dense, with the last dimension innermost.</summary>
    Linear = 0,
    /// <summary>Dense, with dimension 1 innermost: NCHW is stored as NHWC.</summary>
    ChannelsLast = 1,
}

/// <summary>An input or an output of a network or an engine.</summary>
/// <param name="Name">Its name in the model.</param>
/// <param name="Type">The type of its elements.</param>
/// <param name="Shape">Its shape, with -1 for what is known only at run time.</param>
/// <param name="DimensionNames">The model's name for each such dimension, and otherwise null.</param>
/// <param name="Layout">How its elements lie in memory.</param>
/// <param name="IsShapeTensor">Whether it is an engine's input whose values decide shapes.</param>
public sealed record TensorInfo(
    string Name,
    ElementType Type,
    TensorShape Shape,
    IReadOnlyList<string?> DimensionNames,
    TensorLayout Layout,
    bool IsShapeTensor)
{
    internal unsafe delegate Status Reader(nuint index, tn_tensor_info* info);

    internal static unsafe TensorInfo[] ReadAll(nuint count, Reader read)
    {
        TensorInfo[] all = new TensorInfo[count];
        for (nuint i = 0; i < count; i++)
        {
            tn_tensor_info info = new() { struct_size = (uint)sizeof(tn_tensor_info) };
            read(i, &info).Check();
            string?[] names = new string?[Math.Max(info.shape.rank, 0)];
            for (int axis = 0; axis < names.Length; axis++)
                names[axis] = Utf8.DecodeOrNull((byte*)info.dim_names[axis]);
            all[i] =
                new(Utf8.Decode(info.name), info.dtype, new(info.shape), names, info.layout, info.is_shape_tensor != 0);
        }
        return all;
    }
}
