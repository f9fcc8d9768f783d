namespace Tenon.Vision;

/// <summary>
/// An engine with the recipe for one task: frames in, results out. It has a context of its own and
/// keeps the engine alive. Threads that share one take turns, so make one for each camera.
/// </summary>
/// <typeparam name="TResults">What one frame gives. It is a copy, and needs no disposal.</typeparam>
public abstract unsafe class VisionModel<TResults> : IDisposable
{
    private readonly VisionHandle handle;

    private protected VisionModel(Engine engine, string task, VisionOptions? options)
    {
        using Pins pins = new();
        tn_vision_option[] pairs =
        [
            new() { name = pins.Text("task"), value = pins.Text(task) },
            .. (options ?? new()).ToPairs().Select(
                pair => new tn_vision_option { name = pins.Text(pair.Name), value = pins.Text(pair.Value) }),
        ];
        tn_vision_create(Guard.NotNull(engine).Handle, pins.Array(pairs), (nuint)pairs.Length, out handle).Check();

        tn_vision_info* info = tn_vision_get_info(handle);
        InputWidth = info->input_width;
        InputHeight = info->input_height;
        BatchSize = info->batch_size;
        Labels = Enumerable.Range(0, info->class_count)
            .Select(id => Utf8.DecodeOrNull(tn_vision_get_label(handle, id)))
            .ToArray();
        Settings = ReadSettings();
    }

    /// <summary>The width of the model's input, in pixels.</summary>
    public int InputWidth { get; }

    /// <summary>The height of the model's input, in pixels.</summary>
    public int InputHeight { get; }

    /// <summary>The most frames or tiles in one inference.</summary>
    public int BatchSize { get; }

    /// <summary>The name of each class, or null for one that has none.</summary>
    public IReadOnlyList<string?> Labels { get; }

    /// <summary>What each option came to, and why.</summary>
    public IReadOnlyDictionary<string, VisionSetting> Settings { get; }

    /// <summary>Runs one frame.</summary>
    public TResults Run(ImageFrame frame) => Run([frame])[0];

    /// <summary>Runs one frame that lies in a span.</summary>
    /// <inheritdoc cref="ImageFrame(ReadOnlyMemory{byte}, int, int, FrameFormat, int)" path="/param"/>
    public TResults Run(ReadOnlySpan<byte> pixels, int width, int height, FrameFormat format, int rowStride = 0)
    {
        fixed (byte* start = pixels)
        {
            tn_frame frame = ImageFrame.Describe(start, width, height, format, rowStride);
            ImageFrame.RequireBytes(frame, pixels.Length, nameof(pixels));
            return Run(&frame, 1)[0];
        }
    }

    /// <summary>Runs frames of any sizes and formats, in batches, and gives their results in order.</summary>
    public TResults[] Run(IEnumerable<ImageFrame> frames)
    {
        using Pins pins = new();
        tn_frame[] all = [.. Guard.NotNull(frames).Select(frame => Guard.NotNull(frame).ToNative(pins))];
        return Run(pins.Array(all), all.Length);
    }

    /// <summary>Frees the recipe and its context. Results stay valid.</summary>
    public void Dispose()
    {
        handle.Dispose();
        GC.SuppressFinalize(this);
    }

    private protected abstract TResults Read(NativeResults results);

    private TResults[] Run(tn_frame* frames, int count)
    {
        if (count == 0) return [];
        using Lease lease = handle.Lock();
        fixed (IntPtr* holders = handle.ReserveResults(count))
        {
            tn_vision_run(handle, frames, (nuint)count, holders).Check();
            TResults[] results = new TResults[count];
            for (int i = 0; i < count; i++) results[i] = Read(new NativeResults(holders[i]));
            return results;
        }
    }

    private Dictionary<string, VisionSetting> ReadSettings()
    {
        Dictionary<string, VisionSetting> settings = [];
        byte* name;
        for (nuint i = 0; (name = tn_vision_option_name(i)) != null; i++)
        {
            if (Utf8.DecodeOrNull(tn_vision_get_setting(handle, name, out SettingOrigin origin)) is string value)
                settings[Utf8.Decode(name)] = new VisionSetting(value, origin);
        }
        return settings;
    }
}
