using static Consumer.Models;

namespace Consumer;

// What the garbage collector, an early Dispose and other threads must not be able to break.
internal static class Lifetimes
{
    public static void AForgottenOwnerWorksWhileAttachedAndIsThenCollected()
    {
        using Context context = Start(Scale());
        int calls = 0;
        WeakReference? handler = null;
        Elsewhere(() =>
        {
            int step = 1; // makes the delegate a new object, which the compiler cannot cache
            Action<string, float> count = (_, _) => calls += step;
            handler = new WeakReference(count);
            context.SetProfiler(new Profiler(count));
        });
        CollectGarbage();
        Elsewhere(() => context.Run(X(1)));
        True(calls > 0);
        Elsewhere(() => context.SetProfiler(null));
        CollectGarbage();
        True(!handler!.IsAlive);
    }

    public static void AForgottenContextLetsGoOfItsCallbacks()
    {
        using Profiler profiler = new((_, _) => { });
        Elsewhere(() => Start(Scale()).SetProfiler(profiler));
        CollectGarbage();
        True(!profiler.IsAttached);
    }

    public static void NothingIsCollectedDuringItsOwnCall()
    {
        BuildConfig config = new();
        config.SetProgressMonitor(new ProgressMonitor(_ =>
        {
            CollectGarbage();
            return true;
        }));
        Context context = new Runtime().Load(new Builder().Build(Scale(), config)).CreateContext();
        context.SetProfiler(new Profiler((_, _) => CollectGarbage()));
        Values([2f, 4f], context.Run(X(1, 2))[0]);
    }

    public static void AHandlerMayDisposeItsContextAndItself()
    {
        Context context = Start(Scale());
        Profiler? profiler = null;
        profiler = new((_, _) =>
        {
            context.Dispose();
            profiler!.Dispose();
            CollectGarbage();
        });
        context.SetProfiler(profiler);
        Values([6f], context.Run(X(3))[0]);
        True(profiler is { IsAttached: false, InvocationCount: > 0, FailureCount: 0 });
        Throws<ObjectDisposedException>(() => context.Run(X(3)));
    }

    public static void BoundMemoryOutlivesItsDisposal()
    {
        using Engine engine = Load(Scale());
        using Context context = engine.CreateContext();
        float[] values = [.. Enumerable.Range(0, 1 << 20).Select(i => (float)i)];
        Device device = engine.OpenDevice();
        DeviceMemory x = device.Allocate(4 << 20);
        using DeviceMemory y = device.Allocate(4 << 20);
        device.Dispose();
        x.CopyFrom<float>(values);
        context.SetInputShape("x", new TensorShape(values.Length));
        context.Bind("x", x);
        context.Bind("y", y);
        x.Dispose();
        Throws<ObjectDisposedException>(() => _ = x.Address);
        context.Enqueue();
        context.Synchronize();
        y.CopyTo<float>(values);
        Equal(2f * (values.Length - 1), values.Last());
    }

    public static void FreeingMemoryWaitsForItsStreams()
    {
        const int Size = 64 << 20; // which the C library gives back to the system
        using Device device = new();
        using DeviceStream stream = device.CreateStream();
        using DeviceMemory to = device.Allocate(Size, MemoryKind.Pinned);
        using (DeviceMemory from = device.Allocate(Size))
        {
            from.CopyFrom<int>([42]);
            for (int i = 0; i < 4; i++) from.CopyTo(to, stream);
        }
        int[] first = new int[1];
        to.CopyTo<int>(first);
        Equal(42, first[0]);
    }

    public static void AContextOutlivesTheStreamThatItUsed()
    {
        using Engine engine = Load(Scale());
        using Context context = engine.CreateContext();
        using Device device = engine.OpenDevice();
        using DeviceMemory x = device.Allocate(4);
        x.CopyFrom<float>([4]);
        context.SetInputShape("x", new TensorShape(1));
        context.Bind("x", x);
        context.OwnOutput("y");
        Elsewhere(() => context.Enqueue(device.CreateStream()));
        CollectGarbage();
        context.Synchronize();
        float[] y = new float[1];
        device.Read<float>(context.GetAddress("y"), y);
        Equal(8, y[0]);
    }

    public static void ThreadsThatShareAContextTakeTurns()
    {
        using Context context = Start(Scale());
        AtOnce(4, number =>
        {
            float[] values = [.. Enumerable.Repeat((float)number, 1 + (1000 * number))];
            for (int i = 0; i < 100; i++)
                True(context.Run(X(values))[0].AsSpan<float>().ToArray().All(value => value == 2 * number));
        });
    }

    public static void OutputsOutliveTheirContext()
    {
        Tensor first;
        using (Context context = Start(Scale()))
        {
            first = context.Run(X(1))[0];
            context.Run(X(5));
        }
        Values([2f], first);
    }
}
