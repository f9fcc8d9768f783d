namespace Tenon;

/// <summary>What happened in a build. Phases nest, and every phase that starts also finishes.</summary>
public enum ProgressKind
{
    /// <summary>A phase began.</summary>
    PhaseStart = 0,
    /// <summary>The innermost phase did one of its steps.</summary>
    StepComplete = 1,
    /// <summary>A phase ended, perhaps before its last step.</summary>
    PhaseFinish = 2,
}

/// <summary>One event of a build.</summary>
/// <param name="Kind">What happened.</param>
/// <param name="Phase">The phase's name, which may change between releases.</param>
/// <param name="Parent">Of a start: the enclosing phase, if any. Otherwise null.</param>
/// <param name="Step">Of a step: its number, rising from 0. Otherwise -1.</param>
/// <param name="StepCount">Of a start: at least 1. Otherwise 0.</param>
public readonly record struct ProgressEvent(ProgressKind Kind, string Phase, string? Parent, int Step, int StepCount);

/// <summary>Watches builds and can cancel them, for <see cref="BuildConfig.SetProgressMonitor"/>.</summary>
/// <param name="handler">
/// Returns whether to go on, which counts only for <see cref="ProgressKind.StepComplete"/>. If it
/// throws, the build goes on.
/// </param>
public sealed unsafe class ProgressMonitor(Func<ProgressEvent, bool> handler) : Callback(Guard.NotNull(handler), Create)
{
    private static readonly ProgressHandler OnProgress = Report;

    /// <inheritdoc cref="Logger.FireTestEvent"/>
    public void FireTestEvent() => tn_callback_fire_test_event(Handle).Check();

    private static Status Create(IntPtr user, out CallbackHandle handle) =>
        tn_monitor_create(OnProgress, user, out handle);

    private static Status Report(IntPtr user, tn_progress_event* given, bool* cancel)
    {
        try
        {
            string phase = Utf8.Decode(given->phase, given->phase_length);
            ProgressEvent progress =
                new(given->kind, phase, Utf8.DecodeOrNull(given->parent), given->step, given->step_count);
            bool goOn = HandlerOf<Func<ProgressEvent, bool>>(user)(progress);
            if (progress.Kind == ProgressKind.StepComplete) *cancel = !goOn;
            return Status.Ok;
        }
        catch (Exception exception)
        {
            return Fail(user, exception);
        }
    }
}
