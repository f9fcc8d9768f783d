namespace Tenon;

/// <summary>Receives the time of each layer of each inference, for <see cref="Context.SetProfiler"/>.</summary>
/// <param name="handler">Takes a layer's name and its milliseconds. If it throws, the inference goes on.</param>
public sealed unsafe class Profiler(Action<string, float> handler) : Callback(Guard.NotNull(handler), Create)
{
    private static readonly ProfileHandler OnLayer = Report;

    /// <inheritdoc cref="Logger.FireTestEvent"/>
    public void FireTestEvent() => tn_callback_fire_test_event(Handle).Check();

    private static Status Create(IntPtr user, out CallbackHandle handle) =>
        tn_profiler_create(OnLayer, user, out handle);

    private static Status Report(IntPtr user, byte* layer, nuint length, float milliseconds)
    {
        try
        {
            HandlerOf<Action<string, float>>(user)(Utf8.Decode(layer, length), milliseconds);
            return Status.Ok;
        }
        catch (Exception exception)
        {
            return Fail(user, exception);
        }
    }
}
