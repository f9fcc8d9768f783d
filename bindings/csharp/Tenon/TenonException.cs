namespace Tenon;

/// <summary>Why a call into the library failed.</summary>
public enum Status
{
    /// <summary>It did not fail.</summary>
    Ok = 0,
    /// <summary>A fault in Tenon itself.</summary>
    InternalError = 1,
    /// <summary>An unknown name, or a shape or an index out of range.</summary>
    InvalidArgument = 2,
    /// <summary>A damaged or ill-formed model, plan or cache.</summary>
    InvalidModel = 3,
    /// <summary>Well formed, but not something that Tenon does.</summary>
    Unsupported = 4,
    /// <summary>No memory is left on the host or on the device.</summary>
    OutOfMemory = 5,
    /// <summary>A file could not be opened, read or written.</summary>
    IOError = 6,
    /// <summary>The machine lacks a GPU, a driver or a library.</summary>
    Unavailable = 7,
    /// <summary>The device or its driver reported a fault.</summary>
    DeviceError = 8,
    /// <summary>The caller asked to stop.</summary>
    Cancelled = 9,
    /// <summary>The call came too early or too late.</summary>
    InvalidState = 10,
    /// <summary>Past a stated limit, which the message names.</summary>
    LimitExceeded = 11,
    /// <summary>Nothing given is wrong, but the option that the message names is needed too.</summary>
    MissingOption = 12,
}

/// <summary>A call into the library failed. The message names the node, tensor or file at fault.</summary>
/// <param name="status">The kind of failure.</param>
/// <param name="message">What went wrong.</param>
/// <param name="innerException">The exception that caused it, such as a handler's.</param>
public sealed class TenonException(Status status, string message, Exception? innerException = null)
    : Exception(message, innerException)
{
    /// <summary>The kind of failure.</summary>
    public Status Status { get; } = status;
}
