namespace Tenon;

/// <summary>A tensor that has just got its value.</summary>
/// <param name="Name">Its name in the model.</param>
/// <param name="Type">The type of its elements.</param>
/// <param name="Shape">Its dimensions.</param>
/// <param name="Values">A copy of it, or null if it lies in a GPU's memory.</param>
public sealed record DebugTensor(string Name, ElementType Type, TensorShape Shape, Tensor? Values);

/// <summary>
/// Sees the tensors of <see cref="Context.SetDebugState"/>, for <see cref="Context.SetDebugListener"/>.
/// </summary>
/// <param name="handler">If it throws, the inference still succeeds.</param>
public sealed unsafe class DebugListener(Action<DebugTensor> handler) : Callback(Guard.NotNull(handler), Create)
{
    private static readonly DebugHandler OnTensor = Show;

    private static Status Create(IntPtr user, out CallbackHandle handle) =>
        tn_debug_listener_create(OnTensor, user, out handle);

    private static Status Show(IntPtr user, tn_debug_tensor* given)
    {
        try
        {
            tn_host_tensor view =
                new() { name = given->name, dtype = given->dtype, shape = given->shape, data = given->data };
            Tensor? values = given->on_host != 0 ? Tensor.Copy(view) : null;
            HandlerOf<Action<DebugTensor>>(user)(new(Utf8.Decode(view.name), view.dtype, new(view.shape), values));
            return Status.Ok;
        }
        catch (Exception exception)
        {
            return Fail(user, exception);
        }
    }
}
