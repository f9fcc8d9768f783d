using System.Globalization;
using Tenon.Vision;

namespace Consumer;

// The first six cases print their results, which the test compares with those of `tenon vision`.
internal static class VisionTasks
{
    private const int Width = 128, Height = 64;

    private static readonly ImageFrame Photo = new(File.ReadAllBytes("photo.rgb"), Width, Height, FrameFormat.Rgb);

    public static void Classify()
    {
        using Classifier model = new(Open("cls"));
        foreach (Classification found in model.Run(Photo)) Print("cls", found.Label, [found.ClassId, found.Score]);
    }

    public static void Detect()
    {
        using Detector model = new(Open("det"));
        foreach (Detection found in model.Run(Photo)) Print("det", found, []);
    }

    public static void DetectOriented()
    {
        using OrientedDetector model = new(Open("obb"));
        foreach (OrientedDetection found in model.Run(Photo))
            Print("obb", found, found.Corners.SelectMany(corner => new[] { corner.X, corner.Y }));
    }

    public static void EstimatePoses()
    {
        using PoseEstimator model = new(Open("pose"));
        foreach (Pose found in model.Run(Photo))
            Print("pose", found, found.Keypoints.SelectMany(point => new[] { point.X, point.Y, point.Score }));
    }

    public static void SegmentInstances()
    {
        using InstanceSegmenter model = new(Open("seg"));
        VisionResults<Segment> results = model.Run(Photo);
        foreach (Segment found in results)
        {
            Equal(
                found.Mask.PixelCount,
                Enumerable.Range(0, Width * Height).Count(i => found.Mask.Contains(i % Width, i / Width)));
            Print("seg", found, [found.Mask.PixelCount]);
        }
        True(results[0].Mask.Contains(48, 32) && !results[0].Mask.Contains(24, 8));
    }

    public static void SegmentSemantically()
    {
        using SemanticSegmenter model = new(Open("sem"));
        SemanticResults results = model.Run(Photo);
        True(results.FrameMap is null);
        foreach (SemanticClass found in results)
        {
            Equal(found.CellCount, results.Map.Classes.ToArray().Count(id => id == found.ClassId));
            Print("sem", found.Label, [found.ClassId, found.CellCount]);
        }
    }

    public static void AMapIsEnlargedToTheFrame()
    {
        using SemanticSegmenter model = new(Open("sem")) { EnlargeToFrame = true };
        byte[] redThenBlue =
            [.. Enumerable.Range(0, 100 * 60).SelectMany(i => i % 100 < 50 ? new byte[] { 255, 0, 0 } : [0, 0, 255])];
        ImageFrame frame = new(redThenBlue, 100, 60, FrameFormat.Rgb) { Region = new PixelRegion(10, 0, 90, 60) };
        ClassMap map = model.Run(frame).FrameMap!;
        Items([100, 60, -1, 0, 2], [map.Width, map.Height, map[5, 30], map[20, 30], map[90, 30]]);
    }

    public static void OptionsReachTheRecipe()
    {
        string[] names = ["a \"cat\", \\", "狗 [2]"];
        VisionOptions options = new() { ClassNames = names, Confidence = 0.55f, IouThreshold = 0.5f, TopK = 1 };
        options.Others["resize"] = "stretch";
        using Detector model = new(Open("det"), options);
        Items(names, model.Labels);
        Equal(new VisionSetting("0.55", SettingOrigin.Caller), model.Settings["confidence"]);
        Equal((64, 64, 1), (model.InputWidth, model.InputHeight, model.BatchSize));
        VisionResults<Detection> results = model.Run(Photo);
        Equal(new Box(30, 25, 50, 35), results.Single().Box);
        True(results is { IsTruncated: true, FrameWidth: Width, FrameHeight: Height, Timings.Inference: >= 0 });

        Fails(
            Status.InvalidArgument,
            "colour",
            () => _ = new Detector(Open("det"), new() { Others = { ["colour"] = "red" } }));
        Throws<TenonException>(() => _ = new Detector(Open("cls")));
    }

    public static void FramesOfEveryFormatRunInOneCall()
    {
        using Classifier model = new(Open("cls"));
        using Device cpu = new(Backend.Cpu);
        using DeviceMemory camera = cpu.Allocate(3);
        camera.CopyFrom<byte>([0, 255, 0]);
        ImageFrame[] frames =
        [
            new(new byte[] { 255, 0, 0 }, 1, 1, FrameFormat.Rgb),
            new(new byte[] { 255, 0, 0, 9, 9, 255, 0, 0 }, 1, 2, FrameFormat.Bgr, rowStride: 5),
            new(new byte[] { 0, 255, 0, 255 }, 1, 1, FrameFormat.Rgba),
            new(new byte[] { 0, 0, 255, 0, 255, 0, 0, 0 }, 2, 1, FrameFormat.Bgra) { Region = new(1, 0, 1, 1) },
            new(new byte[] { 81, 81, 81, 81, 90, 240 }, 2, 2, FrameFormat.Nv12),
            ImageFrame.FromAddress(camera.Address, 1, 1, FrameFormat.Rgb),
        ];
        Items(["red", "blue", "green", "blue", "red", "green"], model.Run(frames).Select(results => results[0].Label));
        Equal(0, model.Run([]).Length);
        True(model.Run([255], 1, 1, FrameFormat.Mono8)[0].Score > 0.99);
        ImageFrame tenBits = new(new byte[] { 255, 3 }, 1, 1, FrameFormat.Mono16) { BitDepth = 10 };
        True(model.Run(tenBits)[0].Score > 0.99);
    }

    public static void AFrameMustFitItsMemory()
    {
        using Classifier model = new(Open("cls"));
        Throws<ArgumentException>(() => model.Run(new byte[11], 2, 2, FrameFormat.Rgb), "needs 12 bytes");
        Throws<ArgumentException>(
            () => _ = new ImageFrame(new byte[15], 2, 2, FrameFormat.Rgb, rowStride: 10), "needs 16 bytes");
        Throws<ArgumentException>(() => _ = new ImageFrame(new byte[19], 3, 3, FrameFormat.Nv12), "needs 20 bytes");
        Throws<ArgumentException>(
            () => _ = new ImageFrame(new byte[4], int.MaxValue, int.MaxValue, FrameFormat.Bgra), "needs");
        Throws<TenonException>(() => model.Run(new byte[12], -2, -2, FrameFormat.Rgb), "-2x-2");
        Throws<TenonException>(() => model.Run(new byte[12], 2, 2, FrameFormat.Rgb, rowStride: 1), "stride");
    }

    // The engine is left to the collector: the vision object keeps what it needs.
    private static Engine Open(string task) => Engine.Open($"{task}.onnx");

    private static void Print(string task, Detection found, IEnumerable<float> more) =>
        Print(
            task,
            found.Label,
            [found.ClassId, found.Score, found.Box.Left, found.Box.Top, found.Box.Right, found.Box.Bottom, .. more]);

    private static void Print(string task, string label, float[] numbers)
    {
        string list = string.Join(",", numbers.Select(number => number.ToString(CultureInfo.InvariantCulture)));
        Console.WriteLine($"Task={task} Label={label} Numbers={list}");
    }
}
