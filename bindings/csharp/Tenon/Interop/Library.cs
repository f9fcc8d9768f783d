using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Tenon.Interop;

// Loading the native library, and taking over what its calls give back.
internal static unsafe class Library
{
    // The TN_VERSION of the headers that this binding follows.
    public const int Version = 10000;

    private static volatile bool loaded;

    // Comes before the first call on every path. It also puts libtenon in the process, where the
    // system's loader finds it by its soname for libtenon_vision and for plugins.
    public static void Load()
    {
        if (loaded) return;
        if (IntPtr.Size != 8)
            throw new TenonException(Status.Unavailable, "Tenon needs a 64-bit process: turn off \"Prefer 32-bit\".");
        try
        {
            tn_check_version(Version).Check();
        }
        catch (Exception cause) when (cause is DllNotFoundException or BadImageFormatException)
        {
            string system = RuntimeInformation.IsOSPlatform(OSPlatform.Windows) ? "win" : "linux";
            throw new TenonException(
                Status.Unavailable,
                $"Tenon's native library did not load. Add the package Tenon.Native.{system}-x64.",
                cause);
        }
        loaded = true;
    }

    public static void Check(this Status status, Exception? cause = null)
    {
        if (status != Status.Ok) throw new TenonException(status, Utf8.Decode(tn_last_error()), cause);
    }

    public static string TakeString(byte* text)
    {
        try
        {
            return Utf8.Decode(text);
        }
        finally
        {
            tn_string_free(text);
        }
    }

    public static byte[] TakeBytes(void* bytes, nuint size)
    {
        try
        {
            return new ReadOnlySpan<byte>(bytes, checked((int)size)).ToArray();
        }
        finally
        {
            tn_bytes_free(bytes);
        }
    }

    public delegate Status PairReader(nuint index, byte** key, byte** value);

    public static Dictionary<string, string> ReadPairs(nuint count, PairReader read)
    {
        Dictionary<string, string> pairs = [];
        for (nuint i = 0; i < count; i++)
        {
            byte* key, value;
            read(i, &key, &value).Check();
            pairs[Utf8.Decode(key)] = Utf8.Decode(value);
        }
        return pairs;
    }

    // Copies each item that `walk` visits. An exception waits until the library has returned.
    public static List<T> Collect<T>(Func<Visitor, Status> walk, Func<IntPtr, T> copy)
    {
        List<T> items = [];
        ExceptionDispatchInfo? failure = null;
        walk((_, item) =>
        {
            try
            {
                items.Add(copy(item));
            }
            catch (Exception exception)
            {
                failure = ExceptionDispatchInfo.Capture(exception);
            }
        }).Check();
        failure?.Throw();
        return items;
    }
}
