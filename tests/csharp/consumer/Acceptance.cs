namespace Consumer;

// Cases A1 to A7 of docs/callbacks.md. Every handler forces a garbage collection.
internal static class Acceptance
{
    public static void A1ProfilerReportsAtOnce()
    {
        List<(string Layer, float Ms)> seen = [];
        using Profiler profiler = Recording(seen);
        Profile(profiler, emits: true, _ => AreSound(seen, profiler));
    }

    public static void A2ProfilerReportsWhenAsked()
    {
        List<(string Layer, float Ms)> seen = [];
        using Profiler profiler = Recording(seen);
        Profile(profiler, emits: false, context =>
        {
            Equal(0, profiler.InvocationCount);
            True(context.ReportToProfiler());
            AreSound(seen, profiler);
        });
    }

    public static void A3ProfilerFailureIsKept()
    {
        InvalidDataException thrown = new("on purpose");
        using Profiler profiler = new((_, _) =>
        {
            CollectGarbage();
            throw thrown;
        });
        Profile(profiler, emits: true, _ =>
        {
            True(profiler.InvocationCount > 0);
            Equal(profiler.InvocationCount, profiler.FailureCount);
            True(ReferenceEquals(thrown, profiler.LastException));
        });
    }

    public static void A5MonitorSeesAWholeBuild()
    {
        List<ProgressEvent> events = Watch(goesOn: true, build =>
        {
            using Plan plan = build();
            True(plan.Size > 0);
        });
        ProgressEvent[] starts = [.. events.Where(progress => progress.Kind == ProgressKind.PhaseStart)];
        ProgressEvent[] steps = [.. events.Where(progress => progress.Kind == ProgressKind.StepComplete)];
        True(starts.Length > 0 && steps.Length > 0);
        True(starts[0].Parent is null && starts.All(start => start is { Step: -1, StepCount: > 0 }));
        True(steps.All(step => step is { Parent: null, Step: >= 0, StepCount: 0 }));
    }

    public static void A6MonitorCancelsABuild()
    {
        List<ProgressEvent> events = Watch(goesOn: false, build => Fails(Status.Cancelled, "", () => build()));
        Equal(1, events.Count(progress => progress.Kind == ProgressKind.StepComplete));
    }

    private static Profiler Recording(List<(string, float)> seen) => new((layer, milliseconds) =>
    {
        CollectGarbage();
        seen.Add((layer, milliseconds));
    });

    private static void AreSound(List<(string Layer, float Ms)> seen, Profiler profiler)
    {
        True(seen.Count > 0);
        Equal(seen.Count, profiler.InvocationCount);
        True(seen.All(report => report.Layer.Length > 0 && report.Ms is >= 0 and < float.PositiveInfinity));
        Equal(0, profiler.FailureCount);
    }

    // It ends with A4.
    private static void Profile(Profiler profiler, bool emits, Action<Context> observe)
    {
        using Plan built = Models.Build(Models.Convolution("profiler_input", "profiler_output"));
        using MemoryStream bytes = new();
        built.Save(bytes);
        using Plan plan = Plan.Load(bytes.ToArray());
        using Runtime runtime = new();
        using Engine engine = runtime.Load(plan);
        using Device device = engine.OpenDevice();
        using DeviceMemory input = device.Allocate(4096), output = device.Allocate(4096);
        using DeviceStream stream = device.CreateStream();
        using Context context = engine.CreateContext();
        input.CopyFrom<byte>(new byte[4096]);
        context.Bind("profiler_input", input);
        context.Bind("profiler_output", output);
        context.SetProfiler(profiler);
        context.EnqueueEmitsProfile = emits;
        True(context.HasProfiler && profiler.IsAttached);

        context.Enqueue(stream);
        stream.Synchronize();
        observe(context);

        context.SetProfiler(null);
        True(!context.HasProfiler && !profiler.IsAttached);
    }

    // It ends with A7.
    private static List<ProgressEvent> Watch(bool goesOn, Action<Func<Plan>> observe)
    {
        List<ProgressEvent> events = [];
        using Builder builder = new();
        using BuildConfig config = new(new BuildOptions { WorkspaceLimit = 64 << 20, OptimizationLevel = 3 });
        using Network network = Models.Convolution();
        using ProgressMonitor monitor = new(progress =>
        {
            CollectGarbage();
            lock (events) events.Add(progress);
            return goesOn;
        });
        config.SetProgressMonitor(monitor);
        True(config.HasProgressMonitor && monitor.IsAttached);

        observe(() => builder.Build(network, config));
        Equal(events.Count, monitor.InvocationCount);
        Equal(
            events.Count(progress => progress.Kind == ProgressKind.PhaseStart),
            events.Count(progress => progress.Kind == ProgressKind.PhaseFinish));
        True(events.All(progress => !string.IsNullOrWhiteSpace(progress.Phase)));
        True(monitor is { FailureCount: 0, LastException: null });
        True(config.HasProgressMonitor && monitor.IsAttached);

        config.SetProgressMonitor(null);
        True(!config.HasProgressMonitor && !monitor.IsAttached);
        return events;
    }
}
