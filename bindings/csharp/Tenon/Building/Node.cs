namespace Tenon;

/// <summary>An ONNX node, for <see cref="Network.AddNode(Node)"/>.</summary>
/// <example><c>new Node("Conv", ["x", "kernel"], "y").WithInts("strides", 2, 2)</c></example>
/// <param name="opType">The operator, such as "Conv".</param>
/// <param name="inputs">The tensors that it reads; an optional one that is left out is null.</param>
/// <param name="outputs">The names to define; one that is not wanted is null.</param>
public sealed unsafe class Node(string opType, string?[] inputs, params string?[] outputs)
{
    private readonly string opType = Guard.NotNull(opType);
    private readonly string?[] inputs = [.. Guard.NotNull(inputs)];
    private readonly string?[] outputs = [.. Guard.NotNull(outputs)];
    private readonly List<Func<Pins, tn_node_attribute>> attributes = [];

    private delegate void* Value(Pins pins);

    /// <summary>Its name in messages and profiles; with null, that of its first output.</summary>
    public string? Name { get; set; }

    /// <summary>The operator's domain; null for ONNX's own.</summary>
    public string? Domain { get; set; }

    /// <summary>The version of <see cref="Domain"/>, if this is its first node; 0 stands for 1.</summary>
    public int DomainVersion { get; set; }

    /// <summary>Adds an attribute, and returns this node.</summary>
    public Node With(string name, long value) => With(name, AttributeKind.Int, 1, pins => pins.Array([value]));

    /// <inheritdoc cref="With(string, long)"/>
    public Node With(string name, float value) => With(name, AttributeKind.Float, 1, pins => pins.Array([value]));

    /// <inheritdoc cref="With(string, long)"/>
    public Node With(string name, string value) => With(name, AttributeKind.String, 1, pins => pins.Text(value));

    /// <inheritdoc cref="With(string, long)"/>
    public Node WithInts(string name, params long[] values) =>
        With(name, AttributeKind.Ints, Guard.NotNull(values).Length, pins => pins.Array(values));

    /// <inheritdoc cref="With(string, long)"/>
    public Node WithFloats(string name, params float[] values) =>
        With(name, AttributeKind.Floats, Guard.NotNull(values).Length, pins => pins.Array(values));

    /// <inheritdoc cref="With(string, long)"/>
    public Node WithStrings(string name, params string[] values) =>
        With(name, AttributeKind.Strings, Guard.NotNull(values).Length, pins => pins.Texts(values, nameof(values)));

    /// <inheritdoc cref="With(string, long)"/>
    public Node With(string name, Tensor value) =>
        With(name, AttributeKind.Tensor, 1, pins => pins.Tensors([value], nameof(value)));

    /// <summary>Adds a subgraph, which takes no more changes once the node is added.</summary>
    public Node With(string name, Network subgraph) =>
        With(name, AttributeKind.Graph, 1, pins => pins.Object(Guard.NotNull(subgraph).Handle));

    internal void AddTo(NetworkHandle network)
    {
        using Pins pins = new();
        tn_node_info node = new()
        {
            struct_size = (uint)sizeof(tn_node_info),
            domain_version = DomainVersion,
            domain = pins.Text(Domain),
            op_type = pins.Text(opType),
            name = pins.Text(Name),
            inputs = pins.Texts(inputs, nameof(inputs)),
            input_count = (nuint)inputs.Length,
            outputs = pins.Texts(outputs, nameof(outputs)),
            output_count = (nuint)outputs.Length,
            attributes = pins.Array(attributes.Select(describe => describe(pins)).ToArray()),
            attribute_count = (nuint)attributes.Count,
        };
        tn_network_add_node(network, &node).Check();
    }

    private Node With(string name, AttributeKind kind, int count, Value value)
    {
        attributes.Add(
            pins => new() { name = pins.Text(name), kind = kind, value = value(pins), count = (nuint)count });
        return this;
    }
}
