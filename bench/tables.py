"""Markdown tables, with a row for each result."""

from collections.abc import Callable, Iterable

from result import Result

Column = tuple[str, Callable[[Result], str]]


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
