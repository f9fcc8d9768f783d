using System.IO;

namespace Tenon;

// Feeds tn_plan_read from a stream.
internal sealed unsafe class PlanReader(Stream stream) : Callback(new Source(stream, new byte[1 << 16]), Create)
{
    private static readonly ReadHandler OnRead = Read;

    private static Status Create(IntPtr user, out CallbackHandle handle) => tn_reader_create(OnRead, user, out handle);

    private static Status Read(IntPtr user, byte* bytes, nuint size, nuint* count)
    {
        try
        {
            (Stream from, byte[] buffer) = HandlerOf<Source>(user);
            int wanted = (int)Math.Min(size, (ulong)buffer.Length);
            int read = from.Read(buffer, 0, wanted);
            buffer.AsSpan(0, read).CopyTo(new Span<byte>(bytes, wanted));
            *count = (nuint)read;
            return Status.Ok;
        }
        catch (Exception exception)
        {
            return Fail(user, exception);
        }
    }

    private sealed record Source(Stream Stream, byte[] Buffer);
}
