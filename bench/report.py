"""Results as Markdown tables and as a chart."""

import statistics
from collections.abc import Callable, Iterable
from html import escape

from subject import Result

Column = tuple[str, Callable[[Result], str]]

CONVOLUTIONAL = {"lraspp", "mobilenet_v3_large", "resnet50", "yolov8n"}
CPU_SUITE = CONVOLUTIONAL | {"vit_b_16", "yolox_nano", "deeplabv3_voc_257"}


def setting(result: Result) -> str:
    if result.threads:
        return f"{result.precision}, {result.threads} thread{'s' * (result.threads > 1)}"
    return f"{result.precision}, batch {result.batch}"


def speedup(result: Result, peer: str | None = None) -> float | None:
    """Tenon's speed over one peer's, or over that of the fastest."""
    times = [ms for name, ms in result.ms.items() if name != "tenon" and peer in (None, name)]
    return min(times) / result.ms["tenon"] if times and "tenon" in result.ms else None


def figure(value: float | None, scale: float = 1) -> str:
    if value is None:
        return ""
    return f"{value * scale:.0f}" if value * scale >= 100 else f"{value * scale:#.3g}"


def time_of(name: str) -> Column:
    return f"{name} ms", lambda result: figure(result.ms.get(name))


def fact(title: str, key: str, scale: float = 1) -> Column:
    return title, lambda result: figure(result.facts.get(key), scale)


def flop_rate(result: Result, unit: float | None) -> float | None:
    if "tenon" not in result.ms or not unit:
        return None
    return result.facts["flops"] / result.ms["tenon"] * 1000 / unit


def table(results: Iterable[Result], columns: list[Column]) -> list[str]:
    """Leaves out the columns and the rows that have no figure."""
    results = [r for r in results if any(cell(r) for _, cell in columns)]
    columns = [(title, cell) for title, cell in columns if any(map(cell, results))]
    if not results:
        return []
    rows = [["model", "setting", *(title for title, _ in columns)]]
    rows += [[r.model, setting(r), *(cell(r) for _, cell in columns)] for r in results]
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    lines = [" | ".join(map(str.ljust, row, widths)) for row in rows]
    return [f"| {line} |" for line in lines] + [""]


def peer_names(results: list[Result]) -> list[str]:
    return list(dict.fromkeys(name for r in results for name in r.ms if name != "tenon"))


def geometric_means(results: list[Result]) -> list[str]:
    """For the CPU, over the suite against each peer; for a GPU, over the convolutional models."""
    lines = []
    for group in dict.fromkeys(map(setting, results)):
        members = [r for r in results if setting(r) == group]
        on_cpu = members[0].threads > 0
        members = [r for r in members if r.model in (CPU_SUITE if on_cpu else CONVOLUTIONAL)]
        peers: list[str | None] = [*peer_names(members)] if on_cpu else [None]
        for peer in peers:
            ratios = [ratio for r in members if (ratio := speedup(r, peer))]
            if len(ratios) > 1:
                lines.append(
                    f"- {group}: {statistics.geometric_mean(ratios):.2f} times the speed of "
                    f"{peer or 'the faster peer'} (geometric mean of {len(ratios)} models)"
                )
    return lines


def markdown(machine: str, results: list[Result]) -> str:
    speed: list[Column] = [
        *map(time_of, ["tenon", *peer_names(results)]),
        ("speed over the faster peer", lambda r: figure(speedup(r))),
        ("GFLOP/s", lambda r: figure(flop_rate(r, 1e9))),
        ("% of peak", lambda r: figure(flop_rate(r, r.facts.get("peak_flops")), 100)),
        ("fallbacks", lambda r: str(r.facts.get("fallbacks") or "")),
    ]
    start = [
        fact("cold start ms", "cold_ms"),
        fact("onnxruntime", "onnxruntime_cold_ms"),
        fact("peak MiB", "peak_bytes", 2**-20),
        fact("onnxruntime", "onnxruntime_peak_bytes", 2**-20),
    ]
    build = [
        fact("first build s", "build_seconds"),
        fact("second build s", "warm_build_seconds"),
        fact("torch.compile s", "compile_seconds"),
        fact("CUDA start and plan load s", "load_ms", 1e-3),
    ]
    pace = [
        fact(f"{name} ms, frames {interval} ms apart", f"{key}_at_{interval}")
        for interval in (33, 1000)
        for name, key in (("median", "ms"), ("worst", "max_ms"))
    ]
    lines = [machine, "", *table(results, speed), *geometric_means(results), ""]
    lines += table((r for r in results if "cold_ms" in r.facts), start)
    lines += table((r for r in results if not r.threads), build) + table(results, pace)
    lines += [f"- {r.model} ({setting(r)}): {r.failure}" for r in results if r.failure]
    return "\n".join(lines).strip() + "\n"


def chart(machine: str, results: list[Result]) -> str:
    """An SVG with a bar for each case's speed over the faster peer's."""
    bars = [(f"{r.model} ({setting(r)})", ratio) for r in results if (ratio := speedup(r))]
    left, top, pitch = 290, 52, 22
    unit, bottom = 400 / max([1.0, *(ratio for _, ratio in bars)]), top + pitch * len(bars)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="750" height="{bottom + 26}" '
        'font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="white"/>',
        '<text x="10" y="20" font-weight="bold">Tenon\'s speed over the faster peer\'s</text>',
        f'<text x="10" y="38" fill="#555">{escape(machine)}</text>',
    ]
    for row, (label, ratio) in enumerate(bars):
        y, colour = top + pitch * row, "#2b7a9b" if ratio >= 1 else "#c8623c"
        parts += [
            f'<text x="{left - 8}" y="{y + 13}" text-anchor="end">{escape(label)}</text>',
            f'<rect x="{left}" y="{y}" width="{ratio * unit:.1f}" height="16" fill="{colour}"/>',
            f'<text x="{left + max(ratio, 1) * unit + 6:.1f}" y="{y + 13}">{ratio:.2f}</text>',
        ]
    level = f"{left + unit:.1f}"
    parts += [
        f'<path d="M{level} {top - 4}V{bottom}" stroke="black" stroke-dasharray="3"/>',
        f'<text x="{level}" y="{bottom + 16}" text-anchor="middle">level</text></svg>',
    ]
    return "\n".join(parts) + "\n"
