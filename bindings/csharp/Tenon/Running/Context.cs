using System.Threading;

namespace Tenon;

/// <summary>
/// Runs an engine, one inference at a time: threads that share a context take turns, and contexts
/// of one engine run at once. Either call <see cref="Run(Tensor[])"/> with host memory, or bind
/// device memory and <see cref="Enqueue"/>.
/// </summary>
public sealed unsafe partial class Context : IDisposable
{
    private readonly ContextHandle handle;
    private readonly IReadOnlyList<TensorInfo> inputs, outputs;

    internal Context(ContextHandle handle, IReadOnlyList<TensorInfo> inputs, IReadOnlyList<TensorInfo> outputs)
    {
        this.handle = handle;
        this.inputs = inputs;
        this.outputs = outputs;
    }

    /// <summary>
    /// Runs one inference and waits for it. An input is matched by its name, or with none by its
    /// position. This forgets the shapes and the memory that were set.
    /// </summary>
    /// <returns>A copy of each output, in the model's order.</returns>
    public Tensor[] Run(params Tensor[] inputs)
    {
        using Lease lease = handle.Lock();
        using Pins pins = new();
        tn_host_tensor[] results = new tn_host_tensor[outputs.Count];
        fixed (tn_host_tensor* first = results) Run(pins.Tensors(inputs), inputs.Length, first, results.Length);
        return Array.ConvertAll(results, result => Tensor.Copy(result));
    }

    /// <summary>As <see cref="Run(Tensor[])"/>, but it can be stopped, even in a Loop that never ends.</summary>
    /// <exception cref="OperationCanceledException">The token was cancelled. The context stays usable.</exception>
    public Tensor[] Run(Tensor[] inputs, CancellationToken cancellation)
    {
        using Lease lease = handle.Lock();
        try
        {
            using (cancellation.Register(() => tn_context_set_cancelled(handle, true))) return Run(inputs);
        }
        catch (TenonException failure) when (failure.Status == Status.Cancelled)
        {
            throw new OperationCanceledException(failure.Message, failure, cancellation);
        }
        finally
        {
            tn_context_set_cancelled(handle, false);
        }
    }

    /// <summary>Runs a model that has one input, and copies out its first output. It allocates nothing.</summary>
    /// <param name="input">The input's elements, which must fill <paramref name="shape"/>.</param>
    /// <param name="shape">The input's shape.</param>
    /// <param name="output">Receives the output's elements; it may be longer than they are.</param>
    /// <returns>The output's shape.</returns>
    public TensorShape Run<TInput, TOutput>(ReadOnlySpan<TInput> input, TensorShape shape, Span<TOutput> output)
        where TInput : unmanaged
        where TOutput : unmanaged
    {
        shape.RequireElements(input.Length, nameof(input));
        using Lease lease = handle.Lock();
        fixed (TInput* elements = input)
        {
            tn_host_tensor given = new() { dtype = Elements.Of<TInput>(), shape = shape.Native, data = elements };
            tn_host_tensor result;
            Run(&given, 1, &result, 1);

            Elements.Require<TOutput>(result.dtype, outputs[0].Name);
            TensorShape found = new(result.shape);
            if (found.ElementCount > output.Length)
                throw new ArgumentException(
                    $"Output '{outputs[0].Name}' is {found}, more than {output.Length} elements.", nameof(output));
            new ReadOnlySpan<TOutput>(result.data, (int)found.ElementCount).CopyTo(output);
            return found;
        }
    }

    /// <summary>Switches optimisation profile, and forgets the shapes of dynamic inputs.</summary>
    public void SetProfile(int profile)
    {
        using Lease lease = handle.Lock();
        tn_context_set_profile(handle, Guard.Size(profile)).Check();
    }

    /// <summary>As <see cref="Engine.Inspect"/>, for the input shapes now set.</summary>
    public string Inspect()
    {
        using Lease lease = handle.Lock();
        tn_context_inspect(handle, out byte* json).Check();
        return Library.TakeString(json);
    }

    /// <summary>Waits for the queued work, detaches the callbacks and frees the context.</summary>
    public void Dispose() => handle.Dispose();

    private void Run(tn_host_tensor* given, int givenCount, tn_host_tensor* results, int resultCount)
    {
        while (handle.Bindings.Count > 0) SetAddress(handle.Bindings.Keys.First(), IntPtr.Zero);
        tn_context_run(handle, given, (nuint)givenCount, results, (nuint)resultCount).Check();
    }
}
