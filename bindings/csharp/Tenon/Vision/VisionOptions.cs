using System.Globalization;
using System.Text;

namespace Tenon.Vision;

/// <summary>
/// How to turn a frame into a model's input, and how to read its outputs. What is left null comes
/// from the plan, then from the exporter's metadata, then from the shapes, then from the defaults.
/// </summary>
public sealed class VisionOptions
{
    /// <summary>The family of an export that has no metadata, such as "v8", "yolox" or "rtdetr".</summary>
    public string? Family { get; set; }

    /// <summary>The name of each class.</summary>
    public IReadOnlyList<string>? ClassNames { get; set; }

    /// <summary>The least score to report.</summary>
    public float? Confidence { get; set; }

    /// <summary>The overlap above which the weaker of two boxes is dropped.</summary>
    public float? IouThreshold { get; set; }

    /// <summary>The most results to keep for one frame.</summary>
    public int? TopK { get; set; }

    /// <summary>
    /// Any other option, by its name in the manual's page on vision: <c>["mean"] = "0.5,0.5,0.5"</c>.
    /// </summary>
    public IDictionary<string, string> Others { get; } = new Dictionary<string, string>();

    // Of a repeated option, the library takes the first.
    internal IEnumerable<(string Name, string Value)> ToPairs()
    {
        if (Family is not null) yield return ("family", Family);
        if (ClassNames is not null) yield return ("class-names", $"[{string.Join(",", ClassNames.Select(Quote))}]");
        if (Confidence is float confidence)
            yield return ("confidence", confidence.ToString("R", CultureInfo.InvariantCulture));
        if (IouThreshold is float overlap)
            yield return ("iou-threshold", overlap.ToString("R", CultureInfo.InvariantCulture));
        if (TopK is int most) yield return ("top-k", most.ToString(CultureInfo.InvariantCulture));
        foreach (KeyValuePair<string, string> other in Others) yield return (other.Key, other.Value);
    }

    // As a JSON string, so that a name may hold commas and quotes.
    private static string Quote(string name)
    {
        StringBuilder quoted = new("\"");
        foreach (char letter in Guard.NotNull(name))
        {
            if (letter is < ' ' or '"' or '\\')
                quoted.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
            else quoted.Append(letter);
        }
        return quoted.Append('"').ToString();
    }
}

/// <summary>Where a setting's value came from.</summary>
public enum SettingOrigin
{
    /// <summary>Tenon's default.</summary>
    Default = 0,
    /// <summary>The shapes of the input and outputs.</summary>
    Shapes = 1,
    /// <summary>What the exporter wrote.</summary>
    Metadata = 2,
    /// <summary>An option that the plan was built with.</summary>
    Plan = 3,
    /// <summary>The <see cref="VisionOptions"/>.</summary>
    Caller = 4,
}

/// <summary>What an option came to, and why.</summary>
/// <param name="Value">Its value.</param>
/// <param name="Origin">Where that came from.</param>
public readonly record struct VisionSetting(string Value, SettingOrigin Origin);
