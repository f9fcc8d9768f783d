namespace Tenon;

/// <summary>An error that an <see cref="ErrorRecorder"/> was given.</summary>
/// <param name="Status">The failed call's status.</param>
/// <param name="Text">The status in words, a dash, and the message.</param>
public readonly record struct RecordedError(Status Status, string Text);

/// <summary>
/// Keeps the errors of the objects that it is attached to, in place of their logger. The failed calls still
/// throw.
/// </summary>
public sealed unsafe class ErrorRecorder : Callback
{
    private const int TextCapacity = 1024;

    private static readonly ErrorHandler OnError = Report;

    /// <summary>Makes a recorder.</summary>
    /// <param name="capacity">How many errors to keep; later ones are dropped.</param>
    /// <param name="handler">Sees each error as it is recorded.</param>
    public ErrorRecorder(int capacity = 64, Action<RecordedError>? handler = null)
        : base(handler, CreateWith(Guard.Size(capacity), handler is null ? null : OnError))
    {
    }

    /// <summary>Whether an error was dropped for want of room.</summary>
    public bool HasOverflowed => tn_error_recorder_overflowed(Handle);

    /// <summary>A copy of the errors that are kept, oldest first.</summary>
    public IReadOnlyList<RecordedError> GetErrors()
    {
        using Lease lease = Handle.Lock();
        byte* text = stackalloc byte[TextCapacity];
        RecordedError[] errors = new RecordedError[tn_error_recorder_count(Handle)];
        for (int i = 0; i < errors.Length; i++)
        {
            Status status = tn_error_recorder_get(Handle, (nuint)i, text, TextCapacity);
            errors[i] = new RecordedError(status, Utf8.Decode(text));
        }
        return errors;
    }

    /// <summary>Forgets the errors and the overflow.</summary>
    public void Clear()
    {
        using Lease lease = Handle.Lock();
        tn_error_recorder_clear(Handle);
    }

    private static Factory CreateWith(nuint capacity, ErrorHandler? handler) =>
        (IntPtr user, out CallbackHandle handle) => tn_error_recorder_create(capacity, handler, user, out handle);

    private static Status Report(IntPtr user, Status status, byte* text, nuint length)
    {
        try
        {
            HandlerOf<Action<RecordedError>>(user)(new RecordedError(status, Utf8.Decode(text, length)));
            return Status.Ok;
        }
        catch (Exception exception)
        {
            return Fail(user, exception);
        }
    }
}
