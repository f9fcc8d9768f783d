// usage: Layout ASSEMBLY
// Prints as JSON how the runtime lays out the binding's structs and passes its arguments. A type is
// written as "void", "pointer", "struct", "float4", "int8" and so on, or as a function's signature.
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.Json;

const BindingFlags Statics = BindingFlags.Public | BindingFlags.Static;
Type[] types = Assembly.LoadFrom(args[0]).GetTypes();
Type Named(string name) => types.Single(type => type.Name == name);

Console.WriteLine(JsonSerializer.Serialize(new
{
    version = Named("Library").GetField("Version")!.GetValue(null),
    maxRank = Named("TensorShape").GetField("MaxRank")!.GetValue(null),
    enums = types.Where(type => type.IsEnum).ToDictionary(
        type => type.Name,
        type => type.GetFields(Statics).ToDictionary(member => member.Name, member => member.GetRawConstantValue())),
    structs = types.Where(IsNativeStruct).ToDictionary(type => type.Name, DescribeStruct),
    functions = Named("Native").GetMethods(Statics).ToDictionary(method => method.Name, Signature),
    delegates = types
        .Where(type => type.Namespace == "Tenon.Interop" && !type.IsNested && type.IsSubclassOf(typeof(Delegate)))
        .ToDictionary(type => type.Name, Kind),
}));

static bool IsNativeStruct(Type type) => type.Name.StartsWith("tn_");

static object DescribeStruct(Type type) =>
    new { size = Marshal.SizeOf(type), fields = type.GetFields().ToDictionary(field => field.Name, DescribeField) };

static object DescribeField(FieldInfo field)
{
    FixedBufferAttribute? array = field.GetCustomAttribute<FixedBufferAttribute>();
    return new
    {
        offset = (int)Marshal.OffsetOf(field.DeclaringType!, field.Name),
        size = Size(field.FieldType),
        kind = Kind(array?.ElementType ?? field.FieldType),
    };
}

static int Size(Type type) =>
    type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type.IsEnum ? type.GetEnumUnderlyingType() : type);

static string Signature(MethodInfo method) =>
    $"{Passed(method.ReturnParameter)}({string.Join(",", method.GetParameters().Select(Passed))})";

// Unless it is told otherwise, the runtime passes a bool as four bytes.
static string Passed(ParameterInfo parameter) =>
    parameter.GetCustomAttribute<MarshalAsAttribute>()?.Value == UnmanagedType.U1
        ? "int1"
        : Kind(parameter.ParameterType);

static string Kind(Type type) => type switch
{
    _ when type == typeof(void) => "void",
    _ when type.IsSubclassOf(typeof(Delegate)) => Signature(type.GetMethod("Invoke")!),
    _ when type.IsPointer || type.IsByRef || type.IsArray || type == typeof(IntPtr) => "pointer",
    _ when type.IsSubclassOf(typeof(SafeHandle)) => "pointer",
    _ when IsNativeStruct(type) => "struct",
    _ when type == typeof(float) || type == typeof(double) => $"float{Size(type)}",
    _ => $"int{Size(type)}",
};
