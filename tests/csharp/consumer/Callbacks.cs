using static Consumer.Models;

namespace Consumer;

// The other rules of docs/callbacks.md.
internal static class Callbacks
{
    public static void C1AnExceptionWhoseMessageThrowsIsKept()
    {
        using Profiler profiler = new((_, _) => throw new UnspeakableException());
        profiler.FireTestEvent();
        True(profiler is { InvocationCount: 1, FailureCount: 1, LastException: UnspeakableException });
    }

    public static void C6C11OneOwnerServesManyThreads()
    {
        long calls = 0;
        using Engine engine = Load(Scale());
        using Profiler profiler = new((_, _) =>
        {
            if (Interlocked.Increment(ref calls) % 20 == 0) CollectGarbage();
        });
        List<Context> contexts = [.. Enumerable.Range(0, 4).Select(_ => engine.CreateContext())];
        contexts.ForEach(context => context.SetProfiler(profiler));
        Equal(4, profiler.BorrowerCount);
        AtOnce(4, number =>
        {
            for (int i = 0; i < 50; i++) Values([2f * (number + i)], contexts[number].Run(X(number + i))[0]);
        });
        True(calls >= 200);
        Equal(calls, profiler.InvocationCount);
        contexts.ForEach(context => context.Dispose());
        True(!profiler.IsAttached);
    }

    public static void C7C8ADisposedOwnerServesItsBorrowersOnly()
    {
        using Context first = Start(Scale()), second = Start(Scale());
        int calls = 0;
        Profiler profiler = new((_, _) => calls++);
        first.SetProfiler(profiler);
        profiler.Dispose();
        profiler.Dispose();
        first.Run(X(1));
        True(profiler.IsAttached && calls > 0);
        Throws<ObjectDisposedException>(() => second.SetProfiler(profiler));
        first.SetProfiler(null);
        True(!profiler.IsAttached);
        Equal(calls, profiler.InvocationCount);
    }

    public static void C12TestEventsAreCounted()
    {
        int calls = 0;
        using Logger logger = new((_, _) => calls++, Severity.Verbose);
        using ProgressMonitor monitor = new(_ => ++calls > 0);
        logger.FireTestEvent();
        monitor.FireTestEvent();
        True(calls == 2 && logger.InvocationCount == 1 && monitor.InvocationCount == 1);
    }

    public static void M12AFailingMonitorDoesNotCancel()
    {
        using BuildConfig config = new();
        using ProgressMonitor monitor = new(_ => throw new InvalidDataException());
        config.SetProgressMonitor(monitor);
        using Plan plan = Build(Convolution(), config);
        True(monitor.FailureCount > 0 && monitor.FailureCount == monitor.InvocationCount);
    }

    public static void L4L5ALoggerHasAThreshold()
    {
        List<Severity> seen = [];
        using Logger logger = new((severity, _) =>
        {
            CollectGarbage();
            seen.Add(severity);
        });
        using Network network = Convolution();
        using (Builder builder = new(logger))
        {
            builder.Build(network).Dispose();
            True(logger.IsAttached && seen.All(severity => severity <= Severity.Warning));
            logger.Threshold = Severity.Verbose;
            builder.Build(network).Dispose();
        }
        True(!logger.IsAttached && seen.Any(severity => severity > Severity.Warning));
        Equal(seen.Count, logger.InvocationCount);
    }

    public static void G8AnAllocatorGetsEverythingBack()
    {
        Dictionary<IntPtr, DeviceMemory> live = [];
        using Engine engine = Load(Scale());
        using Device device = engine.OpenDevice();
        using DeviceAllocator allocator = new(
            (size, alignment) =>
            {
                CollectGarbage();
                DeviceMemory memory = device.Allocate(size);
                Equal(0, (long)memory.Address % alignment);
                live.Add(memory.Address, memory);
                return memory.Address;
            },
            address =>
            {
                live[address].Dispose();
                live.Remove(address);
            });
        using (Context context = engine.CreateContext())
        {
            context.SetAllocator(allocator);
            Values([2f, 0f], context.Run(X(1, -1))[0]);
            True(live.Count > 0);
        }
        True(live.Count == 0 && allocator.FailureCount == 0);
    }

    public static void G8AThrowingAllocatorFailsTheRun()
    {
        using Context context = Start(Scale());
        using DeviceAllocator allocator = new((_, _) => throw new InvalidDataException(), _ => { });
        context.SetAllocator(allocator);
        Fails(Status.OutOfMemory, "", () => context.Run(X(1)));
        True(allocator.LastException is InvalidDataException);
        context.SetAllocator(null);
        Values([2f], context.Run(X(1))[0]);
    }

    public static void O2O4O5AnOutputAllocatorLearnsTheShape()
    {
        using Engine engine = Load(Unary("NonZero"));
        using Device device = engine.OpenDevice();
        using Context context = engine.CreateContext();
        using DeviceMemory x = device.Allocate(12), y = device.Allocate(16);
        x.CopyFrom<float>([5, 0, 7]);
        context.SetInputShape("x", new TensorShape(3));
        context.Bind("x", x);
        List<string> seen = [];
        using OutputAllocator allocator = new(
            request =>
            {
                CollectGarbage();
                seen.Add($"{request.Name} {request.Size}");
                return y.Address;
            },
            (name, shape) => seen.Add($"{name} {shape}"));
        context.SetOutputAllocator("y", allocator);
        context.Enqueue();
        context.Synchronize();
        long[] indices = new long[2];
        y.CopyTo<long>(indices);
        Items([0L, 2L], indices);
        Items(["y 16", "y 1x2"], seen);

        using OutputAllocator refusing = new(_ => IntPtr.Zero);
        context.SetOutputAllocator("y", refusing);
        Throws<TenonException>(() => context.Enqueue(), "'y'");
        Equal(1, refusing.FailureCount);
    }

    public static void D2AListenerGetsACopy()
    {
        using BuildConfig config = Cpu();
        config.MarkDebugTensor("scaled");
        using Context context = Start(Scale(), config);
        List<DebugTensor> seen = [];
        using DebugListener listener = new(tensor =>
        {
            CollectGarbage();
            seen.Add(tensor);
        });
        context.SetDebugListener(listener);
        context.Run(X(9, 9));
        context.SetDebugState("scaled", on: true);
        context.Run(X(1, -3));
        context.SetDebugState(null, on: false);
        context.Run(X(8, 8));
        Equal(("scaled", new TensorShape(2)), (seen.Single().Name, seen[0].Shape));
        Values([2f, -6f], seen[0].Values!);
    }

    public static void E4ARecorderKeepsTheFirstErrors()
    {
        List<RecordedError> seen = [];
        using Context context = Start(Scale());
        using ErrorRecorder recorder = new(capacity: 1, seen.Add);
        context.SetErrorRecorder(recorder);
        Fails(Status.InvalidArgument, "première", () => context.GetShape("première"));
        Fails(Status.InvalidArgument, "second", () => context.GetShape("second"));
        RecordedError kept = recorder.GetErrors().Single();
        True(kept.Status == Status.InvalidArgument && kept.Text.Contains("première") && recorder.HasOverflowed);
        Equal(kept, seen[0]);
        recorder.Clear();
        True(recorder.GetErrors().Count == 0 && !recorder.HasOverflowed);
    }

    public static void R4AStreamServesPlanAfterPlan()
    {
        using Plan first = Build(Scale()), second = Build(Convolution());
        using MemoryStream stream = new();
        first.Save(stream);
        second.Save(stream);
        stream.Position = 0;
        using Plan firstAgain = Plan.Load(stream), secondAgain = Plan.Load(stream);
        Equal((first.Inspect(), second.Inspect()), (firstAgain.Inspect(), secondAgain.Inspect()));

        Fails(Status.InvalidModel, "", () => Plan.Load(new MemoryStream(stream.ToArray(), 0, (int)first.Size - 1)));
        stream.Dispose();
        True(Fails(Status.IOError, "", () => Plan.Load(stream)).InnerException is ObjectDisposedException);
    }

    private sealed class UnspeakableException : Exception
    {
        public override string Message => throw new NotSupportedException();
    }
}
