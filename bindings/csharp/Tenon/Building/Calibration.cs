namespace Tenon;

/// <summary>How a tensor's range is chosen from the magnitudes that it took.</summary>
public enum CalibrationMethod
{
    /// <summary>The largest.</summary>
    MinMax = 0,
    /// <summary>Where clipping and rounding lose the least information.</summary>
    Entropy = 1,
    /// <summary>The least that covers a share of them.</summary>
    Percentile = 2,
}

/// <summary>A scale for each FP32 tensor of one network, from <see cref="Builder.Calibrate"/>.</summary>
public sealed unsafe class Calibration : IDisposable
{
    /// <summary>Reads a calibration cache in TensorRT's text format.</summary>
    public Calibration(ReadOnlySpan<byte> cache)
    {
        Library.Load();
        fixed (byte* start = cache)
        {
            tn_calibration_create(start, (nuint)cache.Length, out CalibrationHandle handle).Check();
            Handle = handle;
        }
    }

    internal Calibration(CalibrationHandle handle) => Handle = handle;

    internal CalibrationHandle Handle { get; }

    /// <summary>The scales as such a cache.</summary>
    public byte[] Serialize()
    {
        tn_calibration_serialize(Handle, out void* bytes, out nuint size).Check();
        return Library.TakeBytes(bytes, size);
    }

    /// <summary>Frees the scales. Configs that were given them keep their copies.</summary>
    public void Dispose() => Handle.Dispose();
}
