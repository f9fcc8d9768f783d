namespace Tenon;

/// <summary>
/// A model as its author gave it: an ONNX graph, read from a file or made node by node. A tensor is
/// known by its name, which is defined once and before anything reads it. Many threads may read or
/// build a network at once, but none may while another changes it.
/// </summary>
public sealed unsafe class Network : IDisposable
{
    /// <summary>Makes an empty network.</summary>
    /// <param name="opset">The version of ONNX that gives its nodes their meaning; 0 stands for 24.</param>
    public Network(int opset = 0)
    {
        Library.Load();
        tn_network_create(opset, out NetworkHandle handle).Check();
        Handle = handle;
    }

    private Network(NetworkHandle handle) => Handle = handle;

    /// <summary>The inputs that must be fed, as the model declares them.</summary>
    public IReadOnlyList<TensorInfo> Inputs =>
        Describe(tn_network_input_count(Handle), (i, info) => tn_network_input(Handle, i, info));

    /// <summary>The outputs, as the model declares them.</summary>
    public IReadOnlyList<TensorInfo> Outputs =>
        Describe(tn_network_output_count(Handle), (i, info) => tn_network_output(Handle, i, info));

    /// <summary>A copy of the model's metadata.</summary>
    public IReadOnlyDictionary<string, string> Metadata
    {
        get
        {
            using Lease lease = Handle.Hold();
            return Library.ReadPairs(
                tn_network_metadata_count(Handle), (i, key, value) => tn_network_metadata(Handle, i, key, value));
        }
    }

    internal NetworkHandle Handle { get; }

    /// <summary>Reads an ONNX file. Its weights are mapped, so leave it as it is until disposal.</summary>
    public static Network Load(string path)
    {
        Library.Load();
        tn_network_load(Utf8.Encode(path), out NetworkHandle handle).Check();
        return new Network(handle);
    }

    /// <summary>Reads an ONNX model from bytes, which are copied.</summary>
    /// <param name="bytes">The model.</param>
    /// <param name="folder">Where its external weights lie; with null they are refused.</param>
    public static Network Load(ReadOnlySpan<byte> bytes, string? folder = null)
    {
        Library.Load();
        fixed (byte* start = bytes)
        {
            tn_network_load_memory(start, (nuint)bytes.Length, Utf8.EncodeOrNull(folder), out NetworkHandle handle)
                .Check();
            return new Network(handle);
        }
    }

    /// <summary>Writes the network as one ONNX file, whole or not at all.</summary>
    public void Save(string path) => tn_network_save(Handle, Utf8.Encode(path)).Check();

    /// <summary>Names each operator, opset or type in the network that Tenon does not support.</summary>
    public IReadOnlyList<string> FindUnsupported() =>
        Library.Collect(
            report => tn_network_unsupported(Handle, report, IntPtr.Zero), text => Utf8.Decode((byte*)text));

    /// <summary>Describes any tensor, as the nodes make it. This checks the whole network.</summary>
    public TensorInfo Describe(string name)
    {
        byte[] text = Utf8.Encode(name);
        return Describe(1, (_, info) => tn_network_tensor(Handle, text, info))[0];
    }

    /// <summary>Adds an input. A dimension of -1 is dynamic.</summary>
    public void AddInput(string name, ElementType type, params long[] shape)
    {
        fixed (byte* text = Utf8.Encode(name))
        {
            tn_tensor_info info = new()
            {
                struct_size = (uint)sizeof(tn_tensor_info),
                dtype = type,
                name = text,
                shape = new TensorShape(shape).Native,
            };
            tn_network_add_input(Handle, &info).Check();
        }
    }

    /// <summary>Adds a named constant, whose elements are copied.</summary>
    public void AddWeights(Tensor weights)
    {
        using Pins pins = new();
        tn_host_tensor tensor = pins.Tensor(Guard.NotNull(weights));
        tn_network_add_weights(Handle, &tensor).Check();
    }

    /// <summary>Adds an ONNX node with one output and no attributes.</summary>
    public void AddNode(string opType, string output, params string?[] inputs) =>
        AddNode(new Node(opType, inputs, output));

    /// <summary>Adds any ONNX node, a plugin's too.</summary>
    public void AddNode(Node node) => Guard.NotNull(node).AddTo(Handle);

    /// <summary>Makes a tensor the next output.</summary>
    public void MarkOutput(string name) => tn_network_mark_output(Handle, Utf8.Encode(name)).Check();

    /// <summary>Sets a key of the model's metadata.</summary>
    public void SetMetadata(string key, string value) =>
        tn_network_set_metadata(Handle, Utf8.Encode(key), Utf8.Encode(value)).Check();

    /// <summary>
    /// Makes an empty subgraph, such as the body of a loop, which may read what this network has
    /// defined. Fill it, and pass it to <see cref="Node.With(string, Network)"/>.
    /// </summary>
    public Network CreateSubgraph()
    {
        tn_network_create_subgraph(Handle, out NetworkHandle handle).Check();
        return new Network(handle);
    }

    /// <summary>Frees the network. Plans that were built from it stay valid.</summary>
    public void Dispose() => Handle.Dispose();

    private TensorInfo[] Describe(nuint count, TensorInfo.Reader read)
    {
        using Lease lease = Handle.Hold();
        return TensorInfo.ReadAll(count, read);
    }
}
