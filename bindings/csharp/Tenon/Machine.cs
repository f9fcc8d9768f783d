namespace Tenon;

/// <summary>What the native library is, and what this machine offers it.</summary>
/// <param name="Version">The native library's version.</param>
/// <param name="CpuCores">The cores that this process may use.</param>
/// <param name="CpuIsa">The CPU kernels in use, such as "avx2".</param>
/// <param name="CudaDeviceCount">Above 0 if CUDA plans can run.</param>
/// <param name="CudaDriverVersion">The CUDA that the driver supports, or null with no driver.</param>
/// <param name="NvrtcVersion">Not null if CUDA plans can be built.</param>
/// <param name="CudaProblem">Why there is no CUDA device, and what to do; or empty.</param>
/// <param name="NvrtcProblem">Why there is no NVRTC, and what to do; or empty.</param>
public sealed record Machine(
    Version Version,
    int CpuCores,
    string CpuIsa,
    int CudaDeviceCount,
    Version? CudaDriverVersion,
    Version? NvrtcVersion,
    string CudaProblem,
    string NvrtcProblem)
{
    /// <summary>Looks at the machine. A missing GPU is an answer, not a failure.</summary>
    /// <exception cref="TenonException">The native library is missing, or of the wrong version.</exception>
    public static unsafe Machine Probe()
    {
        Library.Load();
        tn_environment found = new() { struct_size = (uint)sizeof(tn_environment) };
        tn_environment_probe(&found).Check();
        return new Machine(
            new Version(found.version / 10000, found.version / 100 % 100, found.version % 100),
            found.cpu_cores,
            Utf8.Decode(found.cpu_isa),
            found.cuda_device_count,
            CudaVersion(found.cuda_driver_version),
            CudaVersion(found.nvrtc_version),
            Utf8.Decode(found.cuda_problem),
            Utf8.Decode(found.nvrtc_problem));
    }

    private static Version? CudaVersion(int number) =>
        number == 0 ? null : new Version(number / 1000, number % 1000 / 10);
}
