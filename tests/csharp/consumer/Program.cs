using System.Globalization;
using System.Reflection;
using System.Runtime.Versioning;
using System.Text;

namespace Consumer;

// usage: Consumer CLASS
// Runs each public method of that class as a case, in a folder that holds the files that they read.
// Results are Key=Value lines, and the last is Passed=True or Passed=False (rule V4).
internal static class Program
{
    private static int Main(string[] arguments)
    {
        Console.SetOut(new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false)) { AutoFlush = true });
        // A culture with a decimal comma, which must not reach the library.
        CultureInfo culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        culture.NumberFormat.NumberDecimalSeparator = ",";
        CultureInfo.CurrentCulture = culture;

        Type suite = Type.GetType($"Consumer.{arguments[0]}", throwOnError: true)!;
        MethodInfo[] cases = suite.GetMethods(BindingFlags.Public | BindingFlags.Static);
        bool passed = Attempt("Environment", PrintEnvironment) &&
            cases.Count(method => !Attempt(method.Name, (Action)method.CreateDelegate(typeof(Action)))) == 0;
        Console.WriteLine($"Passed={passed}");
        return passed ? 0 : 1;
    }

    private static void PrintEnvironment()
    {
        Machine machine = Machine.Probe();
        string framework = typeof(Machine).Assembly.GetCustomAttribute<TargetFrameworkAttribute>()!.FrameworkName;
        Console.WriteLine(
            $"RuntimeEnvironment Tenon={machine.Version} Api={framework} CudaAvailable={machine.CudaDeviceCount > 0}");
    }

    private static bool Attempt(string name, Action action)
    {
        try
        {
            action();
            CollectGarbage();
            Console.WriteLine($"Case={name} Ok=True");
            return true;
        }
        catch (Exception failure)
        {
            Console.WriteLine($"Case={name} Ok=False Error={failure}");
            return false;
        }
    }
}
