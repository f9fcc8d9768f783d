namespace Tenon.Interop;

// The C function pointers. Whatever the library keeps must come from a static field, since the
// pointer dies with its delegate.

internal unsafe delegate Status LogHandler(IntPtr user, Severity severity, byte* message, nuint length);
internal unsafe delegate Status ProfileHandler(IntPtr user, byte* layer, nuint length, float milliseconds);
internal unsafe delegate Status ProgressHandler(IntPtr user, tn_progress_event* progress, bool* cancel);
internal unsafe delegate Status AllocateHandler(IntPtr user, nuint size, nuint alignment, IntPtr* memory);
internal delegate Status DeallocateHandler(IntPtr user, IntPtr memory);
internal unsafe delegate Status ReallocateHandler(IntPtr user, tn_output_request* request, IntPtr* memory);
internal unsafe delegate Status NotifyShapeHandler(IntPtr user, byte* name, tn_shape* shape);
internal unsafe delegate Status DebugHandler(IntPtr user, tn_debug_tensor* tensor);
internal unsafe delegate Status ErrorHandler(IntPtr user, Status status, byte* text, nuint length);
internal unsafe delegate Status ReadHandler(IntPtr user, byte* bytes, nuint size, nuint* count);
internal unsafe delegate Status BatchHandler(
    IntPtr user, nuint index, tn_host_tensor* inputs, nuint count, bool* ended);
internal delegate void Finalizer(IntPtr user);
internal delegate void Visitor(IntPtr user, IntPtr item);
