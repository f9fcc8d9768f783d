using static Consumer.Models;

namespace Consumer;

internal static class Building
{
    public static void NodesTakeEveryKindOfAttribute()
    {
        Network network = new();
        network.AddInput("x", ElementType.Float32, 1, 1, 4);
        network.AddNode(new Node("Constant", [], "kernel").With("value", Tensor.Create(null, [1f, 1f], 1, 1, 2)));
        network.AddNode(new Node("Constant", [], "shift").WithFloats("value_floats", 10, -10));
        network.AddNode(new Node("Conv", ["x", "kernel", null], "sums")
            .WithInts("strides", 2).With("auto_pad", "VALID").With("group", 1));
        network.AddNode("Add", "shifted", "sums", "shift");
        network.AddNode(new Node("LeakyRelu", ["shifted"], "y") { Name = "leak" }.With("alpha", 0.5f));
        Equal(new TensorShape(1, 1, 2), network.Describe("sums").Shape);
        network.MarkOutput("y");
        using Context context = Start(network);
        Values([13f, -1.5f], context.Run(Tensor.Create("x", [1f, 2f, 3f, 4f], 1, 1, 4))[0]);
        True(context.Inspect().Contains("leak"));
    }

    public static void ANetworkSurvivesAFileAndNamesWhatIsUnsupported()
    {
        using Network network = Scale();
        network.SetMetadata("author", "Zoë");
        Equal(0, network.FindUnsupported().Count);
        network.AddNode(new Node("Mystery", ["y"], "z") { Domain = "example" }.WithStrings("words", "a", "b"));
        network.Save("réseau.onnx");
        using Network read = Network.Load(File.ReadAllBytes("réseau.onnx"));
        Equal("x y Zoë", $"{read.Inputs.Single().Name} {read.Outputs.Single().Name} {read.Metadata["author"]}");
        True(read.FindUnsupported().Single().Contains("Mystery"));
    }

    public static void APlanKeepsItsProfilesFormatsAndMetadata()
    {
        ShapeRange shortest = new(new(1), new(2), new(2)), longest = new(new(3), new(4), new(8));
        using BuildConfig config =
            new(new BuildOptions { Backend = Backend.Cpu, OptimizationLevel = 0, ThreadCount = 1 });
        config.SetShapeRange("x", shortest);
        config.SetShapeRange("x", longest, profile: 1);
        config.SetTensorFormat("y", ElementType.Float16);
        config.SetMetadata("line", "7");
        using (Plan built = Build(Scale(), config)) built.Save("план.plan");

        using Plan plan = Plan.Load("план.plan");
        using Runtime runtime = new(new RuntimeOptions { Strict = true, ThreadCount = 1 });
        using Engine engine = runtime.Load(plan);
        Equal(
            (Backend.Cpu, "7", 2, false),
            (plan.Backend, plan.Metadata["line"], engine.ProfileCount, engine.WasRebuilt));
        Equal(longest, engine.GetShapeRange("x", profile: 1));
        using Context context = engine.CreateContext();
        Fails(Status.InvalidArgument, "'x'", () => context.Run(X(1, 2, 3)));
        context.SetProfile(1);
        Equal("y Float16 3", context.Run(X(1, 2, 3))[0].ToString());
    }

    public static void OptionsOutOfRangeAreRefused()
    {
        Fails(Status.InvalidArgument, "0 to 5", () => _ = new BuildConfig(new BuildOptions { OptimizationLevel = -1 }));
        Fails(
            Status.InvalidArgument,
            "precision",
            () => _ = new BuildConfig(new BuildOptions { Precision = (Precision)99 }));
        Throws<ArgumentOutOfRangeException>(() => _ = new BuildConfig(new BuildOptions { WorkspaceLimit = -1 }));
    }

    public static void RefitReplacesWeights()
    {
        using Engine engine = Load(Scale());
        using Context context = engine.CreateContext();
        Values([2f], engine.ReadWeights().Single(weights => weights.Name == "scale"));
        engine.Refit(Tensor.Create("scale", [5f], 1));
        Values([5f], context.Run(X(1))[0]);
        engine.SavePlan("refitted.plan");
        using Engine saved = Engine.Open("refitted.plan");
        Values([5f], saved.ReadWeights().Single());

        using BuildConfig lean = new(new BuildOptions { Switches = BuildSwitches.PreferLean });
        using Engine leanEngine = Load(Scale(), lean);
        Fails(Status.Unsupported, "lean", () => leanEngine.ReadWeights());
    }

    public static void ATimingCacheSurvivesItsBytes()
    {
        using TimingCache cache = new(File.ReadAllBytes("timings")); // the CPU adds no entry
        using BuildConfig config = new();
        config.SetTimingCache(cache);
        Build(Convolution(), config).Dispose();
        using TimingCache read = new(cache.Serialize()), joined = new();
        joined.Combine(read);
        True(cache.Count > 0 && joined.Count == cache.Count);
        True(joined.Serialize().SequenceEqual(cache.Serialize()));
        Fails(Status.InvalidModel, "", () => _ = new TimingCache([1, 2, 3]));
    }

    public static void CalibrationGivesInt8WithinAnErrorLimit()
    {
        using Builder builder = new();
        using Network network = Product();
        using BuildConfig config = new(new BuildOptions { Backend = Backend.Cpu, Precision = Precision.Int8 });
        Fails(Status.InvalidState, "", () => builder.Build(network, config));

        using Calibration found = builder.Calibrate(network, Batch);
        using Calibration read = new(found.Serialize());
        config.SetCalibration(read);
        double error = builder.LimitError(network, Batch, config, maxError: 0.1);
        True(error is > 0 and < 0.1);
        config.SetLayerPrecision("y", Precision.Fp32);
        True(builder.LimitError(network, Batch, config, maxError: 0.1) < error / 100);
    }

    public static void BadSamplesNameTheirCause()
    {
        using Builder builder = new();
        using Network network = Product();
        InvalidDataException thrown = new("no camera");
        Equal<Exception?>(
            thrown,
            Throws<TenonException>(() => builder.Calibrate(network, _ => throw thrown), "no camera").InnerException);
        Throws<TenonException>(() => builder.Calibrate(network, _ => []), "'x' is missing");
        Throws<TenonException>(
            () => builder.Calibrate(network, _ => [Tensor.Create(null, new byte[4096], 64, 64)]), "must be Float32");
    }

    private static Tensor Noise(string name, int seed)
    {
        Random random = new(seed);
        return Tensor.Create(
            name, Enumerable.Range(0, 64 * 64).Select(_ => (float)random.NextDouble() - 0.5f).ToArray(), 64, 64);
    }

    private static Tensor[]? Batch(int number)
    {
        CollectGarbage();
        return number < 3 ? [Noise("x", number)] : null;
    }

    private static Network Product()
    {
        Network network = new();
        network.AddInput("x", ElementType.Float32, 64, 64);
        network.AddWeights(Noise("weights", 99));
        network.AddNode("MatMul", "y", "x", "weights");
        network.MarkOutput("y");
        return network;
    }
}
