using System.Runtime.CompilerServices;
using System.Text;

namespace Tenon.Interop;

internal static unsafe class Utf8
{
    // With a zero byte at its end. One inside would silently cut the text short, so it is refused.
    public static byte[] Encode(string text, [CallerArgumentExpression(nameof(text))] string name = "")
    {
        if (Guard.NotNull(text, name).Contains('\0'))
            throw new ArgumentException("The text holds a zero character.", name);
        byte[] bytes = new byte[Encoding.UTF8.GetByteCount(text) + 1];
        Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, 0);
        return bytes;
    }

    public static byte[]? EncodeOrNull(string? text, [CallerArgumentExpression(nameof(text))] string name = "") =>
        text is null ? null : Encode(text, name);

    public static string Decode(byte* text, nuint length) => Encoding.UTF8.GetString(text, checked((int)length));

    public static string Decode(byte* text)
    {
        nuint length = 0;
        while (text[length] != 0) length++;
        return Decode(text, length);
    }

    public static string? DecodeOrNull(byte* text) => text == null ? null : Decode(text);
}
