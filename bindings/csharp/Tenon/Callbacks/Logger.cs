namespace Tenon;

/// <summary>How much a log message matters. The numbers are TensorRT's.</summary>
public enum Severity
{
    /// <summary>A fault in Tenon itself.</summary>
    InternalError = 0,
    /// <summary>A call failed.</summary>
    Error = 1,
    /// <summary>Tenon recovered, or took a slower way.</summary>
    Warning = 2,
    /// <summary>What Tenon chose.</summary>
    Info = 3,
    /// <summary>Detail for finding faults.</summary>
    Verbose = 4,
}

/// <summary>Receives the messages of a builder or a runtime, and of all that they create.</summary>
public sealed unsafe class Logger : Callback
{
    private static readonly LogHandler OnLog = Log;

    private Severity threshold;

    /// <summary>Makes a logger that drops what is less severe than the threshold.</summary>
    public Logger(Action<Severity, string> handler, Severity threshold = Severity.Warning)
        : base(Guard.NotNull(handler), Create) => Threshold = threshold;

    /// <summary>Messages less severe than this are dropped.</summary>
    public Severity Threshold
    {
        get => threshold;
        set
        {
            tn_logger_set_threshold(Handle, value).Check();
            threshold = value;
        }
    }

    /// <summary>Calls the handler once with a made-up event, which is counted, to test the wiring.</summary>
    public void FireTestEvent() => tn_callback_fire_test_event(Handle).Check();

    private static Status Create(IntPtr user, out CallbackHandle handle) => tn_logger_create(OnLog, user, out handle);

    private static Status Log(IntPtr user, Severity severity, byte* message, nuint length)
    {
        try
        {
            HandlerOf<Action<Severity, string>>(user)(severity, Utf8.Decode(message, length));
            return Status.Ok;
        }
        catch (Exception exception)
        {
            return Fail(user, exception);
        }
    }
}
