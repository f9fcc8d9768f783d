namespace Tenon.Vision;

/// <summary>How a frame's pixels are stored.</summary>
public enum FrameFormat
{
    /// <summary>Three bytes: red, green, blue.</summary>
    Rgb = 0,
    /// <summary>Three bytes: blue, green, red, as in OpenCV and in a 24-bit Bitmap.</summary>
    Bgr = 1,
    /// <summary>The same as <see cref="Rgb"/>, and a fourth byte that is ignored.</summary>
    Rgba = 2,
    /// <summary>The same as <see cref="Bgr"/>, and a fourth byte that is ignored.</summary>
    Bgra = 3,
    /// <summary>One byte of grey.</summary>
    Mono8 = 4,
    /// <summary>
    /// Two bytes of grey, little-endian; the top 8 of <see cref="ImageFrame.BitDepth"/> bits are used.
    /// </summary>
    Mono16 = 5,
    /// <summary>A plane of luma, then one of chroma pairs at half the height: BT.601, limited range.</summary>
    Nv12 = 6,
}

/// <summary>A rectangle of whole pixels.</summary>
/// <param name="X">Its leftmost column.</param>
/// <param name="Y">Its top row.</param>
/// <param name="Width">Its number of columns.</param>
/// <param name="Height">Its number of rows.</param>
public readonly record struct PixelRegion(int X, int Y, int Width, int Height);

/// <summary>A view of one image, top row first. Refill its memory and pass it again.</summary>
public sealed unsafe class ImageFrame
{
    private readonly ReadOnlyMemory<byte> pixels;
    private readonly tn_frame native;

    /// <summary>Makes a view of managed memory, which must hold the whole frame.</summary>
    /// <param name="pixels">The rows.</param>
    /// <param name="width">In pixels.</param>
    /// <param name="height">In pixels.</param>
    /// <param name="format">How the pixels are stored.</param>
    /// <param name="rowStride">The bytes from one row to the next; 0 if the rows are packed.</param>
    public ImageFrame(ReadOnlyMemory<byte> pixels, int width, int height, FrameFormat format, int rowStride = 0)
    {
        native = Describe(null, width, height, format, rowStride);
        RequireBytes(native, pixels.Length, nameof(pixels));
        this.pixels = pixels;
    }

    private ImageFrame(tn_frame native) => this.native = native;

    /// <summary>The part to look at; by default, all of it. Results are still in the whole frame's pixels.</summary>
    public PixelRegion Region { get; set; }

    /// <summary>The significant bits of <see cref="FrameFormat.Mono16"/>, from 8 to 16.</summary>
    public int BitDepth { get; set; } = 16;

    /// <summary>Makes a view of unmanaged memory, such as a camera's buffer. Nothing checks its size.</summary>
    /// <param name="pixels">The top row.</param>
    /// <param name="width">In pixels.</param>
    /// <param name="height">In pixels.</param>
    /// <param name="format">How the pixels are stored.</param>
    /// <param name="rowStride">The bytes from one row to the next; 0 if the rows are packed.</param>
    /// <param name="chroma">NV12's second plane; zero if it follows the first.</param>
    /// <param name="onDevice">Whether the pixels lie, complete, in the memory of the engine's device.</param>
    public static ImageFrame FromAddress(
        IntPtr pixels,
        int width,
        int height,
        FrameFormat format,
        int rowStride = 0,
        IntPtr chroma = default,
        bool onDevice = false)
    {
        tn_frame frame = Describe((void*)pixels, width, height, format, rowStride);
        return new(frame with { chroma = (void*)chroma, on_device = onDevice ? 1 : 0 });
    }

    internal static tn_frame Describe(void* pixels, int width, int height, FrameFormat format, int rowStride) => new()
    {
        struct_size = (uint)sizeof(tn_frame),
        format = format,
        pixels = pixels,
        width = width,
        height = height,
        row_stride = Guard.Size(rowStride),
    };

    // The library checks all else of a frame, but cannot know how long its memory is.
    internal static void RequireBytes(in tn_frame frame, int length, string parameter)
    {
        (long rowSize, long rows) = frame.format switch
        {
            FrameFormat.Rgb or FrameFormat.Bgr => (3L * frame.width, frame.height),
            FrameFormat.Rgba or FrameFormat.Bgra => (4L * frame.width, frame.height),
            FrameFormat.Mono8 => (frame.width, frame.height),
            FrameFormat.Mono16 => (2L * frame.width, frame.height),
            FrameFormat.Nv12 => ((frame.width + 1L) / 2 * 2, frame.height + ((frame.height + 1L) / 2)),
            _ => throw new ArgumentException($"{frame.format} is no pixel format."),
        };
        decimal needed = ((decimal)Math.Max((long)frame.row_stride, rowSize) * (rows - 1)) + rowSize;
        if (needed > length)
            throw new ArgumentException(
                $"A {frame.width}x{frame.height} {frame.format} frame needs {needed} bytes, not {length}.", parameter);
    }

    internal tn_frame ToNative(Pins pins) => native with
    {
        pixels = pixels.IsEmpty ? native.pixels : pins.Add(pixels.Pin()),
        region = new tn_region { x = Region.X, y = Region.Y, width = Region.Width, height = Region.Height },
        bit_depth = BitDepth,
    };
}
