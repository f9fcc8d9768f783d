namespace Tenon.Vision;

/// <summary>Names what a frame shows.</summary>
public sealed class Classifier(Engine engine, VisionOptions? options = null)
    : VisionModel<VisionResults<Classification>>(engine, "cls", options)
{
    private protected override VisionResults<Classification> Read(NativeResults results) =>
        new(results, results.Items(item => new Classification(item.ClassId, item.Label, item.Score)));
}

/// <summary>Finds objects as upright boxes.</summary>
public sealed class Detector(Engine engine, VisionOptions? options = null)
    : VisionModel<VisionResults<Detection>>(engine, "det", options)
{
    private protected override VisionResults<Detection> Read(NativeResults results) =>
        new(results, results.Items(item => new Detection(item.ClassId, item.Label, item.Score, item.Box)));
}

/// <summary>Finds objects as turned boxes.</summary>
public sealed class OrientedDetector(Engine engine, VisionOptions? options = null)
    : VisionModel<VisionResults<OrientedDetection>>(engine, "obb", options)
{
    private protected override VisionResults<OrientedDetection> Read(NativeResults results) =>
        new(results, results.Items(item =>
            new OrientedDetection(item.ClassId, item.Label, item.Score, item.Box, item.Corners())));
}

/// <summary>Finds objects and their keypoints.</summary>
public sealed class PoseEstimator(Engine engine, VisionOptions? options = null)
    : VisionModel<VisionResults<Pose>>(engine, "pose", options)
{
    private protected override VisionResults<Pose> Read(NativeResults results) =>
        new(results, results.Items(item =>
            new Pose(item.ClassId, item.Label, item.Score, item.Box, item.Keypoints(results.KeypointCount))));
}

/// <summary>Finds objects and the pixels of each.</summary>
public sealed class InstanceSegmenter(Engine engine, VisionOptions? options = null)
    : VisionModel<VisionResults<Segment>>(engine, "seg", options)
{
    private protected override VisionResults<Segment> Read(NativeResults results) =>
        new(results, results.Items(item => new Segment(item.ClassId, item.Label, item.Score, item.Box, item.Mask())));
}

/// <summary>Gives each pixel a class.</summary>
public sealed class SemanticSegmenter(Engine engine, VisionOptions? options = null)
    : VisionModel<SemanticResults>(engine, "sem", options)
{
    /// <summary>
    /// Whether to make <see cref="SemanticResults.FrameMap"/>, which takes time for every pixel of the
    /// frame.
    /// </summary>
    public bool EnlargeToFrame { get; set; }

    private protected override SemanticResults Read(NativeResults results) => new(
        results,
        results.Items(item => new SemanticClass(item.ClassId, item.Label, item.Score, item.PixelCount)),
        results.GridMap(),
        EnlargeToFrame ? results.FrameMap() : null);
}
