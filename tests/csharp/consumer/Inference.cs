using System.Runtime.InteropServices;
using static Consumer.Models;

namespace Consumer;

internal static class Inference
{
    private const string Model = "modèle 模型.onnx";

    public static void AnOnnxFileGivesOnnxRuntimesResults()
    {
        using Engine engine = Engine.Open(Model);
        TensorInfo input = engine.Inputs.Single();
        Equal("画像 Float32 ?x3x8x8 batch", $"{input.Name} {input.Type} {input.Shape} {input.DimensionNames[0]}");
        Equal("ünï", engine.Metadata["note"]);

        using Context context = engine.CreateContext();
        Tensor[] outputs = context.Run(Tensor.Create("画像", Floats("input.bin"), 2, 3, 8, 8));
        Items(["scores Float32 2x4x6x6", "best Int64 2x1x6x6"], outputs.Select(output => output.ToString()));
        float[] expected = Floats("scores.bin"), found = outputs[0].AsSpan<float>().ToArray();
        True(expected.Length == found.Length && expected.Zip(found, (a, b) => Math.Abs(a - b)).Max() < 1e-5);
        True(outputs[1].Bytes.SequenceEqual(File.ReadAllBytes("best.bin")));
    }

    public static void SpansRunWithNoAllocation()
    {
        using Context context = Start(Scale());
        ReadOnlySpan<float> input = [1, -2, 3];
        Span<float> output = stackalloc float[4];
        TensorShape shape = new(3);
        Equal(shape, context.Run(input, shape, output));
        Items([2f, 0f, 6f, 0f], output.ToArray());
#if NET
        long before = GC.GetAllocatedBytesForCurrentThread();
        context.Run(input, shape, output);
        long after = GC.GetAllocatedBytesForCurrentThread();
        Equal(before, after);
#endif
        Throws<ArgumentException>(() => context.Run<float, float>([1, 2, 3], shape, new float[2]), "more than 2");
        Throws<ArgumentException>(() => context.Run<float, float>([1, 2], shape, new float[3]), "do not fill");
        Throws<InvalidOperationException>(() => context.Run<float, int>([1, 2, 3], shape, new int[3]), "holds Float32");
    }

    public static void EachTypeMakesTheRoundTrip()
    {
        RoundTrip<byte>([0, 255]);
        RoundTrip<sbyte>([-128, 127]);
        RoundTrip<ushort>([0, 65535]);
        RoundTrip<short>([-32768, 1]);
        RoundTrip<int>([int.MinValue, 1]);
        RoundTrip<uint>([uint.MaxValue, 1]);
        RoundTrip<long>([long.MinValue + 1, 1]);
        RoundTrip<ulong>([ulong.MaxValue, 1]);
        RoundTrip<bool>([true, false]);
        RoundTrip<double>([1e300, -1]);
        RoundTrip<float>([]);
        foreach (ElementType type in new[] { ElementType.Float16, ElementType.BFloat16 })
        {
            using Context context = Start(Unary("Neg", type));
            Values([-1.5f, 2f], context.Run(X(1.5f, -2).ConvertTo(type))[0].ConvertTo(ElementType.Float32));
        }
    }

    public static void StreamsAndEventsOrderTheWork()
    {
        using Engine engine = Load(Scale());
        using Context context = engine.CreateContext();
        using Device device = engine.OpenDevice();
        Equal(engine.Backend, device.GetProperties().Backend);
        using DeviceStream compute = device.CreateStream(), download = device.CreateStream();
        using DeviceEvent start = device.CreateEvent(), done = device.CreateEvent();
        using DeviceMemory host = device.Allocate(8, MemoryKind.Pinned), x = device.Allocate(8), y = device.Allocate(8);
        context.SetInputShape("x", new TensorShape(2));
        Equal(new TensorShape(2), context.GetShape("y"));
        context.Bind("x", x);
        context.SetAddress("y", y.Address);
        host.CopyFrom<float>([3, 4]);

        start.Record(compute);
        host.CopyTo(x, compute);
        context.Enqueue(compute);
        done.Record(compute);
        download.Wait(done);
        y.CopyTo(host, download);
        download.Synchronize();

        float[] found = new float[2];
        host.CopyTo<float>(found);
        Items([6f, 8f], found);
        True(done.MillisecondsSince(start) >= 0 && !device.IsLost);
    }

    public static void AContextCanOwnAnOutputThatDataSizes()
    {
        using Engine engine = Load(Unary("NonZero"));
        using Context context = engine.CreateContext();
        using Device device = engine.OpenDevice();
        using DeviceMemory x = device.Allocate(12);
        x.CopyFrom<float>([0, 1, 1]);
        context.SetInputShape("x", new TensorShape(3));
        context.Bind("x", x);
        context.OwnOutput("y");
        Equal(-1, context.GetShape("y").ElementCount);
        context.Enqueue();
        context.Synchronize();
        long[] indices = new long[context.GetShape("y").ElementCount];
        device.Read<long>(context.GetAddress("y"), indices);
        Items([1L, 2L], indices);
    }

    public static void MemoryThatIsTooSmallIsRefused()
    {
        using Engine engine = Load(Scale());
        using Context context = engine.CreateContext();
        using Device device = engine.OpenDevice();
        using DeviceMemory large = device.Allocate(16), small = device.Allocate(15);
        context.SetInputShape("x", new TensorShape(4));
        context.Bind("x", large);
        context.Bind("y", small);
        Fails(Status.InvalidArgument, "'y' is 4 of Float32, more than the 15 bytes", () => context.Enqueue());
        Throws<ArgumentException>(() => small.CopyFrom<float>(new float[4]), "do not fit");
        Throws<ArgumentException>(() => small.CopyTo<float>(new float[4]), "do not fit");
        Throws<ArgumentException>(() => large.CopyTo(small), "do not fit");
        Throws<ArgumentOutOfRangeException>(() => large.CopyTo(small, size: -1));
        Values([2f, 2f, 2f, 2f], context.Run(X(1, 1, 1, 1))[0]);
    }

    public static void BadArgumentsNameTheirCause()
    {
        using Context context = Start(Scale());
        Fails(Status.IOError, "absent 无.onnx", () => Engine.Open("absent 无.onnx"));
        Fails(Status.InvalidModel, "", () => Network.Load([1, 2, 3]));
        Fails(Status.InvalidArgument, "'x' is missing", () => context.Run());
        Fails(Status.InvalidArgument, "must be float32", () => context.Run(Tensor.Create(null, [1], 1)));
        Equal("path", Throws<ArgumentException>(() => Engine.Open($"{Model}\0.txt"), "zero character").ParamName);
        Equal("path", Throws<ArgumentNullException>(() => Engine.Open(null!)).ParamName);
        Throws<ArgumentNullException>(() => context.Run([null!]));
        Throws<ArgumentException>(() => Tensor.Create("x", [1f], 2), "do not fill");
        Throws<ArgumentException>(() => Tensor.Create("x", [1f], -1, -1), "do not fill");
        Throws<ArgumentException>(
            () => Tensor.FromBytes("x", ElementType.Float16, new byte[3], new TensorShape(2)), "do not fill");
        Throws<OverflowException>(() => Tensor.Create<float>("x", [], 1L << 32, 1L << 32));
        Throws<ArgumentException>(() => _ = new TensorShape(new long[9]), "limit of 8");
        Throws<NotSupportedException>(() => Tensor.Create("x", ['a'], 1), "Char");
        Fails(Status.IOError, "absent", () => Plugins.Load("absent"));
    }

    public static void ATokenStopsALoopThatNeverEnds()
    {
        Network network = new();
        network.AddInput("go", ElementType.Bool);
        network.AddInput("x", ElementType.Float32, 1);
        using (Network body = network.CreateSubgraph())
        {
            body.AddInput("iteration", ElementType.Int64);
            body.AddInput("again", ElementType.Bool);
            body.AddInput("value", ElementType.Float32, 1);
            body.AddNode("Identity", "still", "again");
            body.AddNode("Neg", "next", "value");
            body.MarkOutput("still");
            body.MarkOutput("next");
            network.AddNode(new Node("Loop", [null, "go", "x"], "y").With("body", body));
        }
        network.MarkOutput("y");
        using Context context = Start(network);
        using CancellationTokenSource source = new(TimeSpan.FromMilliseconds(20));
        Throws<OperationCanceledException>(() => context.Run([Tensor.Create("go", [true]), X(1)], source.Token));
        Values([1f], context.Run(Tensor.Create("go", [false]), X(1))[0]);
    }

    private static float[] Floats(string path) =>
        MemoryMarshal.Cast<byte, float>(File.ReadAllBytes(path).AsSpan()).ToArray();

    private static void RoundTrip<T>(T[] values) where T : unmanaged
    {
        Tensor input = Tensor.Create(null, values, values.Length);
        using Context context = Start(Unary("Identity", input.Type));
        Values(values, context.Run(input)[0]);
    }
}
