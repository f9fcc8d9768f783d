namespace Tenon.Vision;

/// <summary>An upright rectangle, in the frame's pixels.</summary>
/// <param name="Left">Its least x.</param>
/// <param name="Top">Its least y.</param>
/// <param name="Right">Its greatest x.</param>
/// <param name="Bottom">Its greatest y.</param>
public readonly record struct Box(float Left, float Top, float Right, float Bottom)
{
    /// <summary>From left to right.</summary>
    public float Width => Right - Left;

    /// <summary>From top to bottom.</summary>
    public float Height => Bottom - Top;
}

/// <summary>A corner of a turned box.</summary>
/// <param name="X">From the frame's left edge.</param>
/// <param name="Y">From the frame's top edge.</param>
public readonly record struct Corner(float X, float Y);

/// <summary>A point of a pose.</summary>
/// <param name="X">From the frame's left edge.</param>
/// <param name="Y">From the frame's top edge.</param>
/// <param name="Score">How sure the model is that it can be seen.</param>
public readonly record struct Keypoint(float X, float Y, float Score);

/// <summary>The pixels of one object.</summary>
/// <param name="Region">The part of the frame that holds them; it may be empty.</param>
/// <param name="PixelCount">How many there are.</param>
/// <param name="Pixels">0 or 1 for each pixel of the region, row by row.</param>
public sealed record Mask(PixelRegion Region, long PixelCount, ReadOnlyMemory<byte> Pixels)
{
    /// <summary>Whether a pixel of the frame belongs to the object.</summary>
    public bool Contains(int x, int y) =>
        x >= Region.X && x < Region.X + Region.Width && y >= Region.Y && y < Region.Y + Region.Height &&
        Pixels.Span[((y - Region.Y) * Region.Width) + x - Region.X] != 0;
}

/// <summary>A class for each cell of a grid.</summary>
/// <param name="Width">The grid's columns.</param>
/// <param name="Height">The grid's rows.</param>
/// <param name="Bounds">Where the grid lies on the frame.</param>
/// <param name="Classes">The cells, row by row.</param>
public sealed record ClassMap(int Width, int Height, Box Bounds, ReadOnlyMemory<int> Classes)
{
    /// <summary>The class of one cell.</summary>
    public int this[int x, int y] => Classes.Span.Slice(checked(y * Width), Width)[x];
}
