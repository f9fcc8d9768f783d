"""Results as a picture."""

from html import escape

from result import Result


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
