namespace Consumer;

internal static class Expect
{
    public static void True(bool condition)
    {
        if (!condition) throw new InvalidOperationException("The condition is false.");
    }

    public static void Equal<T>(T expected, T found)
    {
        if (!Equals(expected, found)) throw new InvalidOperationException($"Expected {expected}, found {found}.");
    }

    public static void Items<T>(T[] expected, IEnumerable<T> found) =>
        Equal(string.Join("|", expected), string.Join("|", found));

    public static void Values<T>(T[] expected, Tensor found) where T : unmanaged =>
        Items(expected, found.AsSpan<T>().ToArray());

    public static T Throws<T>(Action action, string part = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception) when (exception.Message.Contains(part))
        {
            return exception;
        }
        throw new InvalidOperationException($"Expected {typeof(T).Name}.");
    }

    public static TenonException Fails(Status status, string part, Action action)
    {
        TenonException exception = Throws<TenonException>(action, part);
        Equal(status, exception.Status);
        return exception;
    }

    // Moves what can move and finalizes what nothing holds, and then what only those held.
    public static void CollectGarbage()
    {
        for (int round = 0; round < 2; round++)
        {
            GC.Collect(GC.MaxGeneration, GCCollectionMode.Forced, blocking: true, compacting: true);
            GC.WaitForPendingFinalizers();
        }
    }

    // On a thread that then ends, so that no stack slot keeps alive what the action dropped.
    public static void Elsewhere(Action action) => AtOnce(1, _ => action());

    public static void AtOnce(int count, Action<int> action)
    {
        Exception? failure = null;
        List<Thread> threads = [.. Enumerable.Range(0, count).Select(number => new Thread(() =>
        {
            try
            {
                action(number);
            }
            catch (Exception exception)
            {
                failure = exception;
            }
        }))];
        threads.ForEach(thread => thread.Start());
        threads.ForEach(thread => thread.Join());
        if (failure is not null) throw new InvalidOperationException("A thread failed.", failure);
    }
}
