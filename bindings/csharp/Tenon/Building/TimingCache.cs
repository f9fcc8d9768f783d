namespace Tenon;

/// <summary>Which kernel won for each problem that was timed. Many builds may share it at once.</summary>
public sealed unsafe class TimingCache : IDisposable
{
    /// <summary>Makes a cache from the bytes of <see cref="Serialize"/>, or from none an empty one.</summary>
    public TimingCache(ReadOnlySpan<byte> bytes = default)
    {
        Library.Load();
        fixed (byte* start = bytes)
        {
            tn_timing_cache_create(start, (nuint)bytes.Length, out TimingCacheHandle handle).Check();
            Handle = handle;
        }
    }

    /// <summary>How many problems it holds.</summary>
    public long Count => (long)tn_timing_cache_count(Handle);

    internal TimingCacheHandle Handle { get; }

    /// <summary>Adds the entries of another cache for the problems that this one lacks.</summary>
    public void Combine(TimingCache other) => tn_timing_cache_combine(Handle, Guard.NotNull(other).Handle).Check();

    /// <summary>The cache as bytes to keep.</summary>
    public byte[] Serialize()
    {
        tn_timing_cache_serialize(Handle, out void* bytes, out nuint size).Check();
        return Library.TakeBytes(bytes, size);
    }

    /// <summary>Gives up this hold. Configs that use the cache keep it.</summary>
    public void Dispose() => Handle.Dispose();
}
