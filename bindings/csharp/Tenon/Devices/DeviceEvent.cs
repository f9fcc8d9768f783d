namespace Tenon;

/// <summary>A marker for a point in a <see cref="DeviceStream"/>.</summary>
public sealed class DeviceEvent : IDisposable
{
    internal DeviceEvent(EventHandle handle) => Handle = handle;

    internal EventHandle Handle { get; }

    /// <summary>Marks the present end of a stream, or with null of the default one.</summary>
    public void Record(DeviceStream? stream = null) => tn_event_record(Handle, DeviceStream.HandleOf(stream)).Check();

    /// <summary>Waits until the last mark is reached.</summary>
    public void Synchronize() => tn_event_synchronize(Handle).Check();

    /// <summary>Waits for both events, and gives the time from the other's mark to this one's.</summary>
    public float MillisecondsSince(DeviceEvent start)
    {
        tn_event_elapsed(Guard.NotNull(start).Handle, Handle, out float milliseconds).Check();
        return milliseconds;
    }

    /// <summary>Frees the event, even if a stream has yet to reach it.</summary>
    public void Dispose() => Handle.Dispose();
}
