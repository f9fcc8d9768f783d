"""The benchmark's report: its goals, and then the tables of what was measured."""

import statistics

import goals
from cases import CONVOLUTIONAL
from result import Result
from tables import Column, fact, figure, markdown_table, quotient, table, time_of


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
