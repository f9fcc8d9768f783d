using System.Runtime.CompilerServices;

namespace Tenon.Interop;

// The checks of arguments that the library cannot make, since it would see them converted.
internal static class Guard
{
    public static T NotNull<T>(T? value, [CallerArgumentExpression(nameof(value))] string name = "")
        where T : class => value ?? throw new ArgumentNullException(name);

    public static nuint Size(long value, [CallerArgumentExpression(nameof(value))] string name = "") =>
        value >= 0 ? (nuint)value : throw new ArgumentOutOfRangeException(name, value, "It cannot be negative.");
}
