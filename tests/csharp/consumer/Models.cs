namespace Consumer;

internal static class Models
{
    public static BuildConfig Cpu() => new(new BuildOptions { Backend = Backend.Cpu });

    // The network of the acceptance cases: one 1x1 convolution, so that the builder has real work.
    public static Network Convolution(string input = "x", string output = "y")
    {
        Network network = new();
        network.AddInput(input, ElementType.Float32, 1, 1, 32, 32);
        network.AddWeights(Tensor.Create("kernel", [1f], 1, 1, 1, 1));
        network.AddWeights(Tensor.Create("bias", [0f], 1));
        network.AddNode("Conv", output, input, "kernel", "bias");
        network.MarkOutput(output);
        return network;
    }

    // y = relu(x * scale), with scale = 2 and x of any length.
    public static Network Scale()
    {
        Network network = new();
        network.AddInput("x", ElementType.Float32, -1);
        network.AddWeights(Tensor.Create("scale", [2f], 1));
        network.AddNode("Mul", "scaled", "x", "scale");
        network.AddNode("Relu", "y", "scaled");
        network.MarkOutput("y");
        return network;
    }

    // y = op(x), with x of any length.
    public static Network Unary(string op, ElementType type = ElementType.Float32)
    {
        Network network = new();
        network.AddInput("x", type, -1);
        network.AddNode(op, "y", "x");
        network.MarkOutput("y");
        return network;
    }

    // Takes over the network.
    public static Plan Build(Network network, BuildConfig? config = null)
    {
        using Builder builder = new();
        using (network) return builder.Build(network, config);
    }

    // Takes over the network. The engine keeps alive whatever else it needs.
    public static Engine Load(Network network, BuildConfig? config = null)
    {
        using Plan plan = Build(network, config);
        using Runtime runtime = new();
        return runtime.Load(plan);
    }

    public static Context Start(Network network, BuildConfig? config = null)
    {
        using Engine engine = Load(network, config);
        return engine.CreateContext();
    }

    public static Tensor X(params float[] values) => Tensor.Create("x", values, values.Length);
}
