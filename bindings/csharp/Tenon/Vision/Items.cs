namespace Tenon.Vision;

/// <summary>A class that a whole frame may belong to.</summary>
/// <param name="ClassId">The class's number.</param>
/// <param name="Label">The class's name, or else its number.</param>
/// <param name="Score">The model's own value, unless the option "classification-score-mode" says otherwise.</param>
public sealed record Classification(int ClassId, string Label, float Score);

/// <summary>An object. All its coordinates are in the pixels of the whole frame.</summary>
/// <param name="ClassId">The class's number.</param>
/// <param name="Label">The class's name, or else its number.</param>
/// <param name="Score">How sure the model is.</param>
/// <param name="Box">The upright box around it, clipped to the frame's region.</param>
public record Detection(int ClassId, string Label, float Score, Box Box);

/// <summary>An object in a turned box.</summary>
/// <param name="ClassId">The class's number.</param>
/// <param name="Label">The class's name, or else its number.</param>
/// <param name="Score">How sure the model is.</param>
/// <param name="Box">The upright box around it, clipped to the frame's region.</param>
/// <param name="Corners">The turned box's four corners, not clipped.</param>
public sealed record OrientedDetection(int ClassId, string Label, float Score, Box Box, IReadOnlyList<Corner> Corners)
    : Detection(ClassId, Label, Score, Box);

/// <summary>An object with keypoints.</summary>
/// <param name="ClassId">The class's number.</param>
/// <param name="Label">The class's name, or else its number.</param>
/// <param name="Score">How sure the model is.</param>
/// <param name="Box">The upright box around it, clipped to the frame's region.</param>
/// <param name="Keypoints">In the model's order, not clipped.</param>
public sealed record Pose(int ClassId, string Label, float Score, Box Box, IReadOnlyList<Keypoint> Keypoints)
    : Detection(ClassId, Label, Score, Box);

/// <summary>An object with its pixels.</summary>
/// <param name="ClassId">The class's number.</param>
/// <param name="Label">The class's name, or else its number.</param>
/// <param name="Score">How sure the model is.</param>
/// <param name="Box">The upright box around it, clipped to the frame's region.</param>
/// <param name="Mask">The pixels that belong to it.</param>
public sealed record Segment(int ClassId, string Label, float Score, Box Box, Mask Mask)
    : Detection(ClassId, Label, Score, Box);

/// <summary>A class that a semantic map holds.</summary>
/// <param name="ClassId">The class's number.</param>
/// <param name="Label">The class's name, or else its number.</param>
/// <param name="Share">Its share of the map, from 0 to 1.</param>
/// <param name="CellCount">Its area on the model's own map.</param>
public sealed record SemanticClass(int ClassId, string Label, float Share, long CellCount);
