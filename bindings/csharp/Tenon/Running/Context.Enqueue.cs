namespace Tenon;

// Running on device memory and streams.
public sealed partial class Context
{
    /// <summary>Sets an input's shape; a static input needs none.</summary>
    public void SetInputShape(string input, TensorShape shape)
    {
        using Lease lease = handle.Lock();
        tn_context_set_input_shape(handle, Utf8.Encode(input), shape.Native).Check();
    }

    /// <summary>
    /// The shape of an input or output, for the input shapes now set. What depends on data is -1
    /// until an enqueue with those shapes has returned.
    /// </summary>
    public TensorShape GetShape(string name)
    {
        using Lease lease = handle.Lock();
        tn_context_get_shape(handle, Utf8.Encode(name), out tn_shape shape).Check();
        return new TensorShape(shape);
    }

    /// <summary>
    /// Puts an input or output in that memory, which the context keeps alive even if it is disposed.
    /// Each enqueue checks that it is large enough.
    /// </summary>
    public void Bind(string name, DeviceMemory memory)
    {
        using Lease lease = handle.Lock();
        using Lease held = Guard.NotNull(memory).Handle.Hold();
        SetAddress(name, held.Address);
        TensorInfo info = inputs.Concat(outputs).First(tensor => tensor.Name == name);
        handle.Bindings[name] =
            new Binding(Utf8.Encode(name), info, memory, new Lease(memory.Handle, exclusive: false));
    }

    /// <summary>
    /// Puts an input or output at an address in device memory; zero unsets it. Nothing checks it: it
    /// must be large enough, and stay valid until the queued work is done.
    /// </summary>
    public void SetAddress(string name, IntPtr address)
    {
        using Lease lease = handle.Lock();
        tn_context_set_address(handle, Utf8.Encode(name), address).Check();
        handle.Unbind(name);
    }

    /// <summary>The address that was set, or where the last enqueue put an output; else zero.</summary>
    public IntPtr GetAddress(string name)
    {
        using Lease lease = handle.Lock();
        tn_context_get_address(handle, Utf8.Encode(name), out IntPtr address).Check();
        return address;
    }

    /// <summary>
    /// Lets the context allocate an output, as one whose size depends on data needs. After an enqueue,
    /// <see cref="GetShape"/> and <see cref="GetAddress"/> find it; it is valid until the next.
    /// </summary>
    public void OwnOutput(string output)
    {
        using Lease lease = handle.Lock();
        SetAddress(output, IntPtr.Zero);
        tn_context_own_output(handle, Utf8.Encode(output)).Check();
    }

    /// <summary>Queues one inference. The outputs are valid after <see cref="Synchronize"/>.</summary>
    /// <param name="stream">With null, the default stream, which on the CPU does the work at once.</param>
    public void Enqueue(DeviceStream? stream = null)
    {
        using Lease lease = handle.Lock();
        StreamHandle queue = DeviceStream.HandleOf(stream);
        foreach (Binding binding in handle.Bindings.Values)
        {
            RequireRoom(binding);
            binding.Memory.Handle.UseOn(queue);
        }
        tn_context_enqueue(handle, queue).Check();
    }

    /// <summary>Waits for the last enqueue, and fails, naming the layer, if its work did.</summary>
    public void Synchronize()
    {
        using Lease lease = handle.Lock();
        tn_context_synchronize(handle).Check();
    }

    private void RequireRoom(Binding binding)
    {
        tn_context_get_shape(handle, binding.Name, out tn_shape found).Check();
        TensorShape shape = new(found);
        if (shape.ElementCount > binding.Memory.Size / binding.Info.Type.Size())
        {
            throw new TenonException(
                Status.InvalidArgument,
                $"'{binding.Info.Name}' is {shape} of {binding.Info.Type}, " +
                $"more than the {binding.Memory.Size} bytes that it is bound to.");
        }
    }
}
