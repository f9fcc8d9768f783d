namespace Tenon;

/// <summary>Operators of your own, written against the C header <c>tenon/plugin.h</c>.</summary>
public static class Plugins
{
    /// <summary>
    /// Loads a shared library for the life of the process, and registers its operators. Do so
    /// before building a model that uses them, and before loading its plan.
    /// </summary>
    public static void Load(string path)
    {
        Library.Load();
        tn_plugin_load_library(Utf8.Encode(path)).Check();
    }
}
