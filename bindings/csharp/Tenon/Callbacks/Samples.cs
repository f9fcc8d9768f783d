namespace Tenon;

// Feeds calibration from a function of the batch's number. A batch stays pinned until the next.
internal sealed unsafe class Samples(Func<int, Tensor[]?> batches, Pins pins)
    : Callback(new Source(batches, pins), Create)
{
    private static readonly BatchHandler OnBatch = Supply;

    private static Status Create(IntPtr user, out CallbackHandle handle) =>
        tn_samples_create(OnBatch, user, out handle);

    private static Status Supply(IntPtr user, nuint index, tn_host_tensor* inputs, nuint count, bool* ended)
    {
        try
        {
            (Func<int, Tensor[]?> batches, Pins pins) = HandlerOf<Source>(user);
            pins.Dispose();
            Tensor[]? batch = batches(checked((int)index));
            *ended = batch is null;
            for (int i = 0; batch is not null && i < (int)count; i++)
            {
                Tensor tensor = Find(batch, i, inputs[i]);
                inputs[i].shape = tensor.Shape.Native;
                inputs[i].data = pins.Add(tensor.Pin());
            }
            return Status.Ok;
        }
        catch (Exception exception)
        {
            return Fail(user, exception);
        }
    }

    private static Tensor Find(Tensor[] batch, int position, in tn_host_tensor input)
    {
        string name = Utf8.Decode(input.name);
        Tensor found = batch
            .Where((tensor, i) => tensor.Name is null ? i == position : tensor.Name == name)
            .FirstOrDefault()
            ?? throw new ArgumentException($"Input '{name}' is missing.");
        return found.Type == input.dtype
            ? found
            : throw new ArgumentException($"Input '{name}' must be {input.dtype}, not {found.Type}.");
    }

    private sealed record Source(Func<int, Tensor[]?> Batches, Pins Pins);
}
