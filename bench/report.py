"""Results as Markdown tables and as a chart."""

import statistics
from collections.abc import Callable, Iterable
from html import escape

import goals
from subject import Result

Column = tuple[str, Callable[[Result], str]]

CONVOLUTIONAL = {"lraspp", "mobilenet_v3_large", "resnet50", "yolov8n"}


def figure(value: float | None, scale: float = 1) -> str:
    if value is None:
        return ""
    return f"{value * scale:.0f}" if value * scale >= 100 else f"{value * scale:#.3g}"


def time_of(name: str) -> Column:
    return f"{name} ms", lambda result: figure(result.ms.get(name))


def fact(title: str, key: str, scale: float = 1) -> Column:
    return title, lambda result: figure(result.facts.get(key), scale)


def quotient(title: str, part: str, whole: str) -> Column:
    return title, lambda result: figure(result.ratio(part, whole))


def markdown_table(rows: list[list[str]]) -> list[str]:
    """The first row is the heading; with no others, there is no table."""
    if len(rows) < 2:
        return []
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    ruled = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return [f"| {' | '.join(map(str.ljust, row, widths))} |" for row in ruled] + [""]


def table(results: Iterable[Result], columns: list[Column]) -> list[str]:
    """Leaves out the columns and the rows that have no figure."""
    results = [r for r in results if any(cell(r) for _, cell in columns)]
    columns = [(title, cell) for title, cell in columns if any(map(cell, results))]
    rows = [["model", "setting", *(title for title, _ in columns)]]
    rows += [[r.model, r.setting, *(cell(r) for _, cell in columns)] for r in results]
    return markdown_table(rows)


def goal_row(goal: goals.Goal) -> list[str]:
    worst, *others = (
        f"{figure(value)} ({name})" for name, value in goal.misses or goal.figures[:1]
    )
    count = len(goal.figures)
    met = f"by {count - len(goal.misses)} of {count}" if count > 1 else "no"
    limit = f"at {'most' if goal.at_most else 'least'} {goal.limit:g}"
    return [goal.what, limit, met if goal.misses else "yes", ", ".join([worst, *others])]


def goal_table(results: list[Result]) -> list[str]:
    heading = ["measure", "goal", "met", "the worst figure, and any others that miss"]
    return markdown_table([heading, *map(goal_row, goals.measured_goals(results))])


def peer_names(results: list[Result]) -> list[str]:
    return list(dict.fromkeys(name for r in results for name in r.ms if name != "tenon"))


def gpu_means(results: list[Result]) -> list[str]:
    lines = []
    members = [r for r in results if not r.threads and r.model in CONVOLUTIONAL]
    for setting in dict.fromkeys(r.setting for r in members):
        speeds = [speed for r in members if r.setting == setting and (speed := r.speedup())]
        if len(speeds) > 1:
            lines.append(
                f"- {setting}: {statistics.geometric_mean(speeds):.2f} times the speed of the "
                f"faster peer (geometric mean of {len(speeds)} models)"
            )
    return [*lines, ""] if lines else []


def markdown(machine: str, results: list[Result]) -> str:
    speed: list[Column] = [
        *map(time_of, ["tenon", *peer_names(results)]),
        ("speed over the faster peer", lambda r: figure(r.speedup())),
        ("GFLOP/s", lambda r: figure(r.flop_rate(), 1e-9)),
        ("% of peak", lambda r: figure(r.percent_of_peak())),
        ("fallbacks", lambda r: str(r.facts.get("fallbacks") or "")),
    ]
    start = [
        fact("cold start ms", "cold_ms"),
        fact("onnxruntime", "onnxruntime_cold_ms"),
        quotient("ratio", "cold_ms", "onnxruntime_cold_ms"),
        fact("peak MiB", "peak_bytes", 2**-20),
        fact("onnxruntime", "onnxruntime_peak_bytes", 2**-20),
        quotient("ratio", "peak_bytes", "onnxruntime_peak_bytes"),
        fact("Tenon's weights MiB", "weight_bytes", 2**-20),
    ]
    turns = [
        fact("each alone, summed ms", "alone_ms"),
        fact("in turn ms", "in_turn_ms"),
        quotient("ratio", "in_turn_ms", "alone_ms"),
        fact("idle, % of a core", "idle_percent"),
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
    lines = [machine, "", *goal_table(results), *table(results, speed), *gpu_means(results)]
    lines += table((r for r in results if "cold_ms" in r.facts), start) + table(results, turns)
    lines += table((r for r in results if not r.threads), build) + table(results, pace)
    lines += [f"- {r.model} ({r.setting}): {r.failure}" for r in results if r.failure]
    return "\n".join(lines).strip() + "\n"


def chart(machine: str, results: list[Result]) -> str:
    """An SVG with a bar for each case's speed over the faster peer's."""
    bars = [(f"{r.model} ({r.setting})", ratio) for r in results if (ratio := r.speedup())]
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
