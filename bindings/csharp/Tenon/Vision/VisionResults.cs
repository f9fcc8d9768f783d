using System.Collections.ObjectModel;

namespace Tenon.Vision;

/// <summary>A frame's share of the time of its batches, in milliseconds.</summary>
/// <param name="Preprocess">Resizing and normalising.</param>
/// <param name="Inference">Running the model.</param>
/// <param name="Postprocess">Decoding its outputs.</param>
public readonly record struct VisionTimings(double Preprocess, double Inference, double Postprocess);

/// <summary>What one frame shows, best first.</summary>
/// <typeparam name="T">One object or class.</typeparam>
public class VisionResults<T> : ReadOnlyCollection<T>
{
    internal unsafe VisionResults(NativeResults results, T[] items)
        : base(items)
    {
        tn_vision_summary* summary = results.Summary;
        FrameWidth = summary->frame_width;
        FrameHeight = summary->frame_height;
        IsTruncated = summary->truncated != 0;
        Timings = new VisionTimings(summary->preprocess_ms, summary->inference_ms, summary->postprocess_ms);
    }

    /// <summary>The whole frame's width.</summary>
    public int FrameWidth { get; }

    /// <summary>The whole frame's height.</summary>
    public int FrameHeight { get; }

    /// <summary>Whether more results passed than <see cref="VisionOptions.TopK"/> keeps.</summary>
    public bool IsTruncated { get; }

    /// <summary>How long each step took.</summary>
    public VisionTimings Timings { get; }
}

/// <summary>The classes of a semantic map, largest first, and the map itself.</summary>
public sealed class SemanticResults : VisionResults<SemanticClass>
{
    internal SemanticResults(NativeResults results, SemanticClass[] items, ClassMap map, ClassMap? frameMap)
        : base(results, items)
    {
        Map = map;
        FrameMap = frameMap;
    }

    /// <summary>The map at the model's own resolution. Its padding lies outside the frame.</summary>
    public ClassMap Map { get; }

    /// <summary>
    /// With <see cref="SemanticSegmenter.EnlargeToFrame"/>, a class for each pixel of the frame, or
    /// -1 where the model did not look; otherwise null.
    /// </summary>
    public ClassMap? FrameMap { get; }
}
