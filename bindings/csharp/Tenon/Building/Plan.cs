using System.IO;

namespace Tenon;

/// <summary>
/// A built network, as bytes that can be kept. It holds code for the GPU, so load only plans that
/// you trust. Many threads may use it at once.
/// </summary>
public sealed unsafe class Plan : IDisposable
{
    internal Plan(PlanHandle handle) => Handle = handle;

    /// <summary>The back end that it was built for.</summary>
    public Backend Backend => tn_plan_backend(Handle);

    /// <summary>Its size in bytes.</summary>
    public long Size => (long)tn_plan_size(Handle);

    /// <summary>A copy of the model's metadata, with the pairs of <see cref="BuildConfig.SetMetadata"/>.</summary>
    public IReadOnlyDictionary<string, string> Metadata
    {
        get
        {
            using Lease plan = Handle.Hold();
            return ReadMetadata(plan.Address);
        }
    }

    internal PlanHandle Handle { get; }

    /// <summary>Maps a plan file. While it or its engines live, replace the file only by renaming.</summary>
    public static Plan Load(string path)
    {
        Library.Load();
        tn_plan_load(Utf8.Encode(path), out PlanHandle handle).Check();
        return new Plan(handle);
    }

    /// <summary>Reads a plan from bytes, which are copied.</summary>
    public static Plan Load(ReadOnlySpan<byte> bytes)
    {
        Library.Load();
        fixed (byte* start = bytes)
        {
            tn_plan_load_memory(start, (nuint)bytes.Length, out PlanHandle handle).Check();
            return new Plan(handle);
        }
    }

    /// <summary>
    /// Reads a plan, and no byte more, from a stream. An exception of the stream becomes the inner one.
    /// </summary>
    public static Plan Load(Stream stream)
    {
        using PlanReader reader = new(Guard.NotNull(stream));
        tn_plan_read(reader.Handle, out PlanHandle handle).Check(reader.LastException);
        return new Plan(handle);
    }

    /// <summary>Writes the plan to a file, whole or not at all.</summary>
    public void Save(string path)
    {
        using Lease plan = Handle.Hold();
        tn_plan_save(plan.Address, Utf8.Encode(path)).Check();
    }

    /// <summary>Writes the plan to a stream.</summary>
    public void Save(Stream stream)
    {
        using Lease plan = Handle.Hold();
        byte* data = (byte*)tn_plan_data(Handle);
        if (data == null) Status.Unsupported.Check();
        using UnmanagedMemoryStream bytes = new(data, Size);
        bytes.CopyTo(Guard.NotNull(stream));
    }

    /// <summary>Describes the layers as JSON, as <see cref="Engine.Inspect"/> does, with no device.</summary>
    public string Inspect()
    {
        tn_plan_inspect(Handle, out byte* json).Check();
        return Library.TakeString(json);
    }

    /// <summary>Gives up this hold. Engines that were made from the plan stay valid.</summary>
    public void Dispose() => Handle.Dispose();

    internal static Dictionary<string, string> ReadMetadata(IntPtr plan) =>
        Library.ReadPairs(tn_plan_metadata_count(plan), (i, key, value) => tn_plan_metadata(plan, i, key, value));
}
